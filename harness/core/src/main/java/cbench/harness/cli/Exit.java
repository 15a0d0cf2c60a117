package cbench.harness.cli;

import cbench.harness.plan.Pairs;
import cbench.harness.plan.Rounds;
import cbench.harness.plan.Schedule;
import cbench.reports.GateVerdict;
import cbench.reports.Verdict;
import cbench.reports.Verdicts;
import cbench.results.Results;

/** The exit codes. */
final class Exit {
  static final int TRUSTWORTHY = 0;
  static final int COULD_NOT_MEASURE = 1;
  static final int BAD_USAGE = 2;
  static final int REFUTED = 3;

  static final int UNDECIDED = 4;

  private Exit() {}

  /** Returns the code for a run that has ended as its schedule says. */
  static int of(Schedule schedule, Results results) {
    return switch (schedule) {
      case Rounds _ when !results.failures().isEmpty() || Rounds.gaveUp(results) ->
          COULD_NOT_MEASURE;
      case Rounds _ ->
          Verdicts.of(results).stream().anyMatch(v -> v.outcome() == Verdict.Outcome.REFUTED)
              ? REFUTED
              : TRUSTWORTHY;
      case Pairs _ ->
          switch (GateVerdict.of(results).outcome()) {
            case PASS -> TRUSTWORTHY;
            case BROKEN -> COULD_NOT_MEASURE;
            case REGRESSION -> REFUTED;
            case UNDECIDED -> UNDECIDED;
          };
    };
  }
}

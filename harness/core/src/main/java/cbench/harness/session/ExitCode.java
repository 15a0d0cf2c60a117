package cbench.harness.session;

import cbench.harness.schedule.Pairs;
import cbench.harness.schedule.Rounds;
import cbench.harness.schedule.Schedule;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.Verdict;
import cbench.reports.gate.GateVerdict;
import cbench.results.Results;

public final class ExitCode {
  public static final int TRUSTWORTHY = 0;
  public static final int COULD_NOT_MEASURE = 1;
  public static final int BAD_USAGE = 2;
  static final int REFUTED = 3;

  static final int UNDECIDED = 4;

  private ExitCode() {}

  /** Returns the code for a run that has ended as its schedule says. */
  static int of(Schedule schedule, Results results) {
    return switch (schedule) {
      case Rounds _ when !results.failures().isEmpty() || Rounds.gaveUp(results) ->
          COULD_NOT_MEASURE;
      case Rounds _ ->
          ClaimJudge.of(results).stream().anyMatch(v -> v.status() == Verdict.Status.REFUTED)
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

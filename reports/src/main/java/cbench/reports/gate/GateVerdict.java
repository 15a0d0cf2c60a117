package cbench.reports.gate;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.stats.Sequential;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Results;
import java.util.List;
import java.util.stream.Stream;

/** What a gate's pairs say so far. */
public final class GateVerdict {
  /** Each outcome overrides those after it. */
  public enum Outcome {
    /** The baseline crashes or answers wrongly, so there is nothing to compare with. */
    BROKEN,
    REGRESSION,
    UNDECIDED,
    PASS
  }

  private final MeasuredRun run;
  private final Gate gate;
  private final List<GateCheck> checks;
  private final List<GateFailures> failures;
  private final boolean allChecked;

  /** Judges results whose design has a gate. */
  public static GateVerdict of(Results results) {
    return new GateVerdict(new MeasuredRun(results));
  }

  public GateVerdict(MeasuredRun run) {
    this.run = run;
    gate = requireNonNull(run.design().gate());
    checks = GateCheckPlanner.of(run, gate);
    failures = gate.matches().stream().map(match -> GateFailures.of(run.results(), match)).toList();
    // A point that was disturbed or crashed every time has no check, and must not pass unseen.
    allChecked =
        !checks.isEmpty()
            && checks.stream().map(GateCheck::match).toList().containsAll(gate.matches())
            && run.results().measurements().stream().allMatch(this::paired);
  }

  public Outcome outcome() {
    if (failures.stream().anyMatch(side -> side.broken() != null)) {
      return Outcome.BROKEN;
    }
    if (failures.stream().anyMatch(side -> side.wrong() != null || side.recur())
        || checks.stream().anyMatch(check -> check.outcome() == Outcome.REGRESSION)) {
      return Outcome.REGRESSION;
    }
    return lacksEvidence() || checks.stream().anyMatch(GateCheck::preventsPass)
        ? Outcome.UNDECIDED
        : Outcome.PASS;
  }

  /** Whether another pair could change the outcome. */
  public boolean wantsMore() {
    Stream<GateCheck> required = checks.stream().filter(c -> c.role() == GateCheck.Role.REQUIRED);
    return outcome() == Outcome.UNDECIDED
        && (lacksEvidence() || required.anyMatch(GateCheck::preventsPass));
  }

  /** Counts the pairs in which both sides were measured, or failed. */
  public int pairs() {
    return failures.stream().mapToInt(GateFailures::pairs).min().orElse(0);
  }

  private boolean lacksEvidence() {
    return !allChecked
        || pairs() < Sequential.LEAST_PAIRS
        || failures.stream().anyMatch(GateFailures::suspicious);
  }

  private boolean paired(Measurement m) {
    return gate.matches().stream()
        .map(match -> List.of(match.baseline(), match.candidate()))
        .filter(sides -> sides.contains(m.contender()))
        .flatMap(List::stream)
        .allMatch(side -> run.find(LoadPoint.of(m), side).isPresent());
  }

  public MeasuredRun run() {
    return run;
  }

  public Gate gate() {
    return gate;
  }

  public List<GateCheck> checks() {
    return checks;
  }

  List<GateFailures> failures() {
    return failures;
  }
}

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
  /** In the order in which one overrides another. */
  public enum Outcome {
    /** The baseline crashes or answers wrongly, so there is nothing to compare with. */
    BROKEN,
    REGRESSION,
    UNDECIDED,
    PASS
  }

  private final Gate gate;
  private final List<GateCheck> checks;
  private final List<GateFailures> failures;
  private final boolean whole;

  /** Of results whose design has a gate. */
  public static GateVerdict of(Results results) {
    return new GateVerdict(new MeasuredRun(results));
  }

  public GateVerdict(MeasuredRun run) {
    Results results = run.results();
    gate = requireNonNull(results.design().gate());
    checks = GateCheckPlanner.of(run, gate);
    failures = gate.matches().stream().map(match -> GateFailures.of(results, match)).toList();
    // A load point that was disturbed or crashed every time has no check, and must not pass unseen.
    whole =
        !checks.isEmpty()
            && gate.matches().stream()
                .allMatch(match -> checks.stream().anyMatch(check -> check.match().equals(match)))
            && results.measurements().stream().allMatch(m -> paired(run, m));
  }

  public Outcome outcome() {
    if (failures.stream().anyMatch(side -> side.broken() != null)) {
      return Outcome.BROKEN;
    }
    if (failures.stream().anyMatch(side -> side.wrong() != null || side.recur())
        || checks.stream().anyMatch(check -> check.outcome() == Outcome.REGRESSION)) {
      return Outcome.REGRESSION;
    }
    return open() || checks.stream().anyMatch(GateCheck::holdsUpAPass)
        ? Outcome.UNDECIDED
        : Outcome.PASS;
  }

  /** Whether another pair could change the outcome. */
  public boolean wantsMore() {
    return outcome() == Outcome.UNDECIDED
        && (open()
            || checks.stream()
                .anyMatch(
                    check -> check.holdsUpAPass() && check.role() == GateCheck.Role.REQUIRED));
  }

  /** Those in which both sides were measured, or failed. */
  public int pairs() {
    return failures.stream().mapToInt(GateFailures::pairs).min().orElse(0);
  }

  private boolean open() {
    return !whole
        || pairs() < Sequential.LEAST_PAIRS
        || failures.stream().anyMatch(GateFailures::suspicious);
  }

  private boolean paired(MeasuredRun run, Measurement m) {
    return gate.matches().stream()
        .filter(
            match ->
                match.baseline().equals(m.contender()) || match.candidate().equals(m.contender()))
        .flatMap(match -> Stream.of(match.baseline(), match.candidate()))
        .allMatch(side -> run.find(LoadPoint.of(m), side).isPresent());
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

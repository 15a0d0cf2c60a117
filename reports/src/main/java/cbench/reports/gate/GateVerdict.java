package cbench.reports.gate;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.stats.Sequential;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Measurement.Caution;
import cbench.results.Results;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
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
    Results comparable = comparable(run.results());
    var usable =
        new MeasuredRun(
            comparable.withMeasurements(
                comparable.measurements().stream().filter(m -> !cold(m)).toList()));
    checks = GateCheckPlanner.of(usable, gate);
    failures =
        gate.matches().stream().map(match -> GateFailures.of(usable.results(), match)).toList();
    // A point that was disturbed or crashed every time has no check, and must not pass unseen.
    allChecked =
        !checks.isEmpty()
            && checks.stream().map(GateCheck::match).toList().containsAll(gate.matches())
            && run.results().measurements().stream().allMatch(m -> paired(usable, m));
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

  /** Counts the valid measurements that are left out because their server was cold. */
  public long coldMeasurements() {
    return run.results().measurements().stream().filter(m -> m.valid() && cold(m)).count();
  }

  /** Whether a server had not finished warming up, so that the measurement is left out. */
  private static boolean cold(Measurement m) {
    return m.has(Caution.Kind.COLD) || m.has(Caution.Kind.COMPILING);
  }

  /** Leaves out the measurements whose mix held a request that only the candidate serves. */
  private Results comparable(Results results) {
    var kept = new ArrayList<>(results.measurements());
    for (Gate.Match match : gate.matches()) {
      Set<String> added = NewRequests.of(results.measurements(), match);
      kept.removeIf(
          m ->
              match.includes(m.contender())
                  && !Collections.disjoint(added, m.byRequest().keySet()));
    }
    return results.withMeasurements(kept);
  }

  private boolean lacksEvidence() {
    return !allChecked
        || pairs() < Sequential.LEAST_PAIRS
        || failures.stream().anyMatch(GateFailures::suspicious);
  }

  private boolean paired(MeasuredRun usable, Measurement m) {
    return gate.matches().stream()
        .filter(match -> match.includes(m.contender()))
        .flatMap(match -> Stream.of(match.baseline(), match.candidate()))
        .allMatch(side -> usable.find(LoadPoint.of(m), side).isPresent());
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

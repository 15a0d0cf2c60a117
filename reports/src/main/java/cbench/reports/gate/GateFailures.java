package cbench.reports.gate;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.stats.Sequential;
import cbench.results.Failure;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Results;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pairs in which each side of a match crashed, or left a request without a correct answer.
 *
 * @param pairs those in which both sides were tried
 * @param worse those in which the candidate failed where the baseline did not
 * @param better the reverse
 * @param wrong the candidate's first wrong answer
 * @param broken why the baseline can't be measured
 */
record GateFailures(
    Gate.Match match,
    int pairs,
    int worse,
    int better,
    @Nullable Failure wrong,
    @Nullable Failure broken) {
  /** A lead this long has a chance of about 0.1% when the sides fail alike. */
  private static final int LEAD = 10;

  static GateFailures of(Results results, Gate.Match match) {
    Map<Integer, Set<Object>> baseline = faults(results, match.baseline());
    Map<Integer, Set<Object>> candidate = faults(results, match.candidate());
    int pairs = 0;
    int worse = 0;
    int better = 0;
    for (Map.Entry<Integer, Set<Object>> round : baseline.entrySet()) {
      Set<Object> theirs = round.getValue();
      Set<Object> ours = candidate.get(round.getKey());
      if (ours != null) {
        pairs++;
        worse += theirs.containsAll(ours) || !ours.containsAll(theirs) ? 0 : 1;
        better += ours.containsAll(theirs) || !theirs.containsAll(ours) ? 0 : 1;
      }
    }
    List<Failure> crashes = failures(results, match.baseline()).toList();
    Failure broken =
        crashes.stream()
            .filter(GateFailures::isWrong)
            .findFirst()
            .orElse(
                crashes.size() >= 2 && 2 * crashes.size() > baseline.size()
                    ? crashes.getLast()
                    : null);
    Failure wrong =
        failures(results, match.candidate()).filter(GateFailures::isWrong).findFirst().orElse(null);
    return new GateFailures(match, pairs, worse, better, wrong, broken);
  }

  /** However often both sides fail, one does so alone in at most a quarter of the pairs. */
  boolean recur() {
    return (pairs >= Sequential.LEAST_PAIRS && worse == pairs) || worse >= LEAD + 3 * better;
  }

  /** Too many to pass, though perhaps too few to blame on the change. */
  boolean suspicious() {
    return worse >= 2 + 3 * better;
  }

  static boolean fails(Measurement m) {
    return m.requests().notOk() > 0;
  }

  /**
   * For each round that was tried: the variants in which it crashed, and the points at which
   * requests failed.
   */
  private static Map<Integer, Set<Object>> faults(Results results, String contender) {
    var faults = new HashMap<Integer, Set<Object>>();
    for (Measurement m : results.measurements()) {
      if (m.valid() && m.contender().equals(contender)) {
        Set<Object> ofRound = faults.computeIfAbsent(m.round(), _ -> new HashSet<>());
        if (fails(m) && !LoadPoint.of(m).atCapacity()) {
          ofRound.add(LoadPoint.of(m));
        }
      }
    }
    failures(results, contender)
        .forEach(
            failure -> {
              Set<Object> ofRound = faults.computeIfAbsent(failure.round(), _ -> new HashSet<>());
              ofRound.add(failure.variables());
              results.measurements().stream()
                  .filter(m -> m.variables().equals(failure.variables()))
                  .map(LoadPoint::of)
                  .forEach(ofRound::add);
            });
    return faults;
  }

  private static Stream<Failure> failures(Results results, String contender) {
    return results.failures().stream().filter(failure -> failure.contender().equals(contender));
  }

  private static boolean isWrong(Failure failure) {
    return Boolean.TRUE.equals(failure.wrongAnswer());
  }
}

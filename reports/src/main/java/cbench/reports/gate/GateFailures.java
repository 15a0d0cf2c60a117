package cbench.reports.gate;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.stats.Sequential;
import cbench.results.Failure;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts the pairs in which a side of a match crashed or left a request without a correct answer.
 *
 * @param pairs the pairs in which both sides were tried
 * @param worse the pairs in which the candidate failed where the baseline did not
 * @param better the pairs in which the baseline failed where the candidate did not
 * @param wrong the candidate's first wrong answer, or null
 * @param broken why the baseline can't be measured, or null if it can
 */
record GateFailures(
    Gate.Match match,
    int pairs,
    int worse,
    int better,
    @Nullable Failure wrong,
    @Nullable Failure broken) {
  /** The candidate fails alone this much more often with a chance near 0.1% if both fail alike. */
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
    List<Failure> crashes = failures(results, match.baseline());
    Failure broken = firstWrongAnswer(crashes);
    if (broken == null && crashes.size() >= 2 && 2 * crashes.size() > baseline.size()) {
      broken = crashes.getLast();
    }
    Failure wrong = firstWrongAnswer(failures(results, match.candidate()));
    return new GateFailures(match, pairs, worse, better, wrong, broken);
  }

  /** Whether the candidate fails alone too often for chance, which allows a pair in four. */
  boolean recur() {
    return (pairs >= Sequential.LEAST_PAIRS && worse == pairs) || worse >= LEAD + 3 * better;
  }

  /** Whether the failures are too many for a pass, though perhaps too few for a regression. */
  boolean suspicious() {
    return worse >= 2 + 3 * better;
  }

  /** Maps each round to the variants that crashed and the points at which requests failed. */
  private static Map<Integer, Set<Object>> faults(Results results, String contender) {
    var faults = new HashMap<Integer, Set<Object>>();
    for (Measurement m : results.measurements()) {
      if (m.valid() && m.contender().equals(contender)) {
        Set<Object> ofRound = faults.computeIfAbsent(m.round(), _ -> new HashSet<>());
        if (m.requests().notOk() > 0 && LoadPoint.of(m).compares(Metric.FAILED_PCT)) {
          ofRound.add(LoadPoint.of(m));
        }
      }
    }
    for (Failure failure : failures(results, contender)) {
      Set<Object> ofRound = faults.computeIfAbsent(failure.round(), _ -> new HashSet<>());
      ofRound.add(failure.variables());
      results.measurements().stream()
          .filter(m -> m.variables().equals(failure.variables()))
          .map(LoadPoint::of)
          .forEach(ofRound::add);
    }
    return faults;
  }

  private static List<Failure> failures(Results results, String contender) {
    return results.failures().stream().filter(f -> f.contender().equals(contender)).toList();
  }

  private static @Nullable Failure firstWrongAnswer(List<Failure> failures) {
    return failures.stream()
        .filter(f -> Boolean.TRUE.equals(f.wrongAnswer()))
        .findFirst()
        .orElse(null);
  }
}

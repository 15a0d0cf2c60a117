package cbench.reports.gate;

import cbench.results.Gate;
import cbench.results.Measurement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the kinds of request that a candidate serves and its baseline does not know, such as a new
 * endpoint.
 */
public final class NewRequests {
  private static final Set<Integer> UNKNOWN = Set.of(404, 405, 501);

  private NewRequests() {}

  /** Returns the names of those that these measurements show. */
  public static Set<String> of(List<Measurement> measurements, Gate.Match match) {
    Set<String> lacking = kinds(measurements, match.baseline(), NewRequests::unknown);
    lacking.removeAll(kinds(measurements, match.baseline(), part -> part.requests().ok() > 0));
    lacking.retainAll(kinds(measurements, match.candidate(), part -> part.requests().ok() > 0));
    return lacking;
  }

  private static boolean unknown(Measurement.Part part) {
    return part.responses() != null && UNKNOWN.containsAll(part.responses().statuses().keySet());
  }

  private static Set<String> kinds(
      List<Measurement> measurements, String contender, Predicate<Measurement.Part> test) {
    return measurements.stream()
        .filter(m -> m.contender().equals(contender))
        .flatMap(m -> m.byRequest().entrySet().stream())
        .filter(kind -> test.test(kind.getValue()))
        .map(Map.Entry::getKey)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}

package cbench.harness.importing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import cbench.harness.BadUsage;
import cbench.harness.traces.Routes;
import cbench.reports.page.Printable;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Groups requests by their kind, and keeps the kinds that matter. */
final class RequestKinds {
  private static final int MOST = 30;

  /**
   * The rarest kinds are left out as long as together they have at most this share of the weight.
   */
  private static final double NEGLIGIBLE = 0.01;

  private RequestKinds() {}

  /**
   * Returns the kinds by a name that is safe in a scenario, with the commonest first. {@code
   * weight} is what a request adds to the load.
   */
  static <T> Map<String, List<T>> of(
      List<T> requests,
      Function<T, String> route,
      Predicate<T> routed,
      ToDoubleFunction<T> weight,
      Omissions omissions) {
    Map<String, String> folded =
        Routes.foldRare(
            requests.stream().filter(routed.negate()).collect(groupingBy(route, counting())));
    var names = new HashMap<String, String>();
    var kinds = new TreeMap<String, List<T>>(String.CASE_INSENSITIVE_ORDER);
    for (T request : requests) {
      String name =
          names.computeIfAbsent(
              route.apply(request), own -> ScenarioText.name(folded.getOrDefault(own, own)));
      kinds.computeIfAbsent(name, _ -> new ArrayList<>()).add(request);
    }
    double total = requests.stream().mapToDouble(weight).sum();
    var shares = new HashMap<String, Double>();
    kinds.forEach(
        (name, own) ->
            shares.put(
                name,
                Math.max(
                    own.stream().mapToDouble(weight).sum() / Math.max(1, total),
                    (double) own.size() / requests.size())));
    var kept = new ArrayList<>(kinds.keySet());
    kept.sort(Comparator.<String, Double>comparing(shares::get).reversed());
    double dropped = 0;
    while (kept.size() > MOST
        || dropped + requireNonNull(shares.get(kept.getLast())) <= NEGLIGIBLE) {
      String name = kept.removeLast();
      dropped += requireNonNull(shares.get(name));
      omissions.add(requireNonNull(kinds.remove(name)).size(), "request", "of rare kinds");
    }
    var commonestFirst = new LinkedHashMap<String, List<T>>();
    kinds.entrySet().stream()
        .sorted(Comparator.comparingInt(kind -> -kind.getValue().size()))
        .forEach(kind -> commonestFirst.put(kind.getKey(), kind.getValue()));
    return commonestFirst;
  }

  /**
   * Returns the service that was asked for, or else the only one. {@code counts} has the requests
   * of each.
   */
  static String service(Map<String, Long> counts, @Nullable String asked, String noun) {
    if (asked == null && counts.size() == 1) {
      return counts.keySet().iterator().next();
    }
    String all =
        counts.entrySet().stream()
            .sorted(
                Map.Entry.<String, Long>comparingByValue()
                    .reversed()
                    .thenComparing(Map.Entry.comparingByKey()))
            .limit(MOST)
            .map(
                each ->
                    "\n  "
                        + Printable.line(each.getKey())
                        + " ("
                        + Numbers.count(each.getValue(), "request")
                        + ")")
            .collect(joining());
    return counts.keySet().stream()
        .filter(name -> name.equalsIgnoreCase(asked))
        .findFirst()
        .orElseThrow(
            () ->
                new BadUsage(
                    (asked == null
                            ? "there are several " + noun + "s"
                            : "no " + noun + " with requests is named '" + asked + "'")
                        + "; choose one with --service NAME:"
                        + all));
  }
}

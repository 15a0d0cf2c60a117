package cbench.results.store;

import cbench.results.Limit;
import cbench.results.Measurement;
import cbench.results.Results;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fills in what format 1 did not store: the kind of each bottleneck, and the option that sizes it.
 * Both follow from the names that the built-in models had then.
 */
final class FormatOne {
  private static final Set<String> SIZES =
      Set.of(
          "threads",
          "workers",
          "runtimes",
          "offload",
          "loops",
          "carriers",
          "parallelism",
          "processes");

  /** The word by which a bottleneck's name refers to an option, where that is not its own name. */
  private static final Map<String, String> WORDS =
      Map.of("parallelism", "threads", "processes", "loops");

  private FormatOne() {}

  /**
   * The results have not been checked yet, and whatever is missing is left for the check to name.
   */
  static Results migrate(Results results) {
    return results.measurements() == null
        ? results
        : results.withMeasurements(
            results.measurements().stream()
                .map(m -> m == null || m.options() == null ? m : migrate(m))
                .toList());
  }

  private static Measurement migrate(Measurement m) {
    List<String> sizes = m.options().keySet().stream().filter(SIZES::contains).sorted().toList();
    return m.withLimit(migrate(m.limit(), sizes));
  }

  private static @Nullable Limit migrate(@Nullable Limit limit, List<String> sizes) {
    if (limit == null || limit.bottleneck() == null) {
      return limit;
    }
    String name = limit.bottleneck();
    Limit.Kind kind =
        switch (name) {
          case "CPU" -> Limit.Kind.CPU;
          case "users", "client connections" -> Limit.Kind.LOAD;
          case "the lock" -> Limit.Kind.SHARED;
          default -> name.endsWith("backend connections") ? Limit.Kind.SHARED : Limit.Kind.MODEL;
        };
    List<String> words = List.of(name.split(" ", -1));
    String option =
        sizes.stream()
            .filter(each -> words.contains(WORDS.getOrDefault(each, each)))
            .findFirst()
            .orElse(null);
    return new Limit(
        limit.rps(), name, limit.cpuRps(), migrate(limit.shared(), sizes), kind, option);
  }
}

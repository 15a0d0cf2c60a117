package cbench.reports;

import cbench.reports.data.Measurement.Limit;
import java.util.List;

/**
 * The most that theory allows, and what sets it. Results store only a bottleneck's name, and this
 * is the one place that reads a meaning into it.
 *
 * @param causes more than one where the rounds differ
 */
record Ceiling(double rps, List<String> causes) {
  /** Whose limit it is. */
  enum Kind {
    CPU,
    /** The users or their connections, and not the server. */
    LOAD,
    /** A backend or the lock, which all cores share and no model can enlarge. */
    SHARED,
    /** Something that the model has only so many of, under a name of its choosing. */
    OWN;

    static Kind of(String cause) {
      return switch (cause) {
        case "CPU" -> CPU;
        case "users", "client connections" -> LOAD;
        case "the lock" -> SHARED;
        default -> cause.endsWith("backend connections") ? SHARED : OWN;
      };
    }
  }

  /** The mean of one or more. */
  static Ceiling of(List<Limit> limits) {
    return new Ceiling(
        limits.stream().mapToDouble(Limit::rps).average().orElseThrow(),
        limits.stream().map(Limit::bottleneck).distinct().toList());
  }

  /** "CPU", or "CPU or threads". */
  String bottleneck() {
    return String.join(" or ", causes);
  }

  boolean always(Kind kind) {
    return causes.stream().allMatch(cause -> Kind.of(cause) == kind);
  }

  boolean sometimes(Kind kind) {
    return causes.stream().anyMatch(cause -> Kind.of(cause) == kind);
  }

  /** Whether an option is the size of what sets it: "loops" of "event loops". */
  boolean sizedBy(String option) {
    String counted =
        switch (option) {
          case "parallelism" -> "threads";
          case "processes" -> "loops";
          default -> option;
        };
    return causes.stream().anyMatch(cause -> List.of(cause.split(" ", -1)).contains(counted));
  }
}

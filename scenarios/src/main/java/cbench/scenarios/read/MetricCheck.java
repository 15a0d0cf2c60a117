package cbench.scenarios.read;

import cbench.results.metrics.Metric;
import cbench.scenarios.Contender;
import cbench.scenarios.yaml.Node;
import org.jspecify.annotations.Nullable;

/** Refuses a claim on a figure that its measurement could never have. */
final class MetricCheck {
  private MetricCheck() {}

  /**
   * Throws at {@code node}, which is where the claim names its metric.
   *
   * @param quick whether to accept a percentile that a round is too short to resolve
   */
  static void check(
      Node node, Metric metric, CellSpec cell, @Nullable String request, boolean quick) {
    double perRound = cell.requests(request);
    String key = metric.key();
    for (Metric.Requirement requirement : metric.requirements()) {
      String refusal =
          switch (requirement) {
            case PROCESS ->
                cell.contender() instanceof Contender.Url
                    ? key + " is not measured for a 'url', whose process cbench cannot see"
                    : null;
            case KNOWN_CPU ->
                cell.workload()
                    .unknownCpu()
                    .map(why -> key + " cannot be known, because " + why)
                    .orElse(null);
            case REQUESTS ->
                perRound == 0 ? "there is no " + key + " at rate 0, where nothing is sent" : null;
            case RETRIES ->
                cell.variant().load().retries() == null
                    ? key + " needs 'retries' under 'load'"
                    : null;
            // ClaimSelection has checked the first two, and the plan checks for jobs.
            case COUNTERS, CAPACITY_SEARCH, BURST_OR_STALL, JOBS -> null;
          };
      if (refusal != null) {
        throw node.error(refusal);
      }
    }
    if (!quick && Math.round(perRound) < metric.samplesNeeded()) {
      throw node.error(
          "%s needs %d requests to have ten beyond it, and a round gives at most %d; raise the duration or load, or bound a lower percentile"
              .formatted(key, metric.samplesNeeded(), Math.round(perRound)));
    }
  }
}

package cbench.scenarios.read;

import cbench.results.metrics.Metric;
import cbench.scenarios.Contender;
import cbench.scenarios.yaml.Node;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Refuses a claim on a figure that its measurement could never have. */
final class MetricCheck {
  private MetricCheck() {}

  /**
   * Throws at {@code place}, which is where the claim names its metric.
   *
   * @param quick whether to accept a percentile that a round is too short to resolve
   */
  static void check(
      Node place, Metric metric, MeasurementSpec cell, @Nullable String request, boolean quick) {
    double perRound = cell.requests(request);
    for (Metric.Requirement requirement : metric.requirements()) {
      String key = metric.key();
      Optional<String> refusal =
          switch (requirement) {
            case PROCESS ->
                Optional.of(key + " is not measured for a 'url', whose process cbench cannot see")
                    .filter(_ -> cell.contender() instanceof Contender.Url);
            case KNOWN_CPU ->
                cell.workload().unknownCpu().map(why -> key + " cannot be known, because " + why);
            case REQUESTS ->
                Optional.of("there is no " + key + " at rate 0, where nothing is sent")
                    .filter(_ -> perRound == 0);
            // These two have chosen the cell. The plan checks for jobs, which only a model's launch
            // tells.
            case CAPACITY_SEARCH, BURST_OR_STALL, JOBS -> Optional.empty();
          };
      if (refusal.isPresent()) {
        throw place.error(refusal.get());
      }
    }
    if (!quick && Math.round(perRound) < metric.samplesNeeded()) {
      throw place.error(
          "%s needs %d requests to have ten beyond it, and a round gives at most %d; raise the duration or load, or bound a lower percentile"
              .formatted(metric.key(), metric.samplesNeeded(), Math.round(perRound)));
    }
  }
}

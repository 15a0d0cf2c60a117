package cbench.scenarios;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses a claim on a figure that its measurement could never have. */
final class Measurable {
  private static final Set<String> NEED_CPU_PER_REQUEST =
      Set.of("share_of_limit", "cpu.useful_pct", "cpu.overhead_pct");
  private static final Pattern OF_A_PROCESS =
      Pattern.compile("cpu\\..*|memory_.*|threads|context_switches.*|gc_ms|share_of_limit");
  private static final Pattern OF_REQUESTS =
      Pattern.compile("latency_ms\\..*|jobs\\.p.*|.*per_request.*|failed_pct");
  private static final Pattern PERCENTILE = Pattern.compile(".*\\.p(\\d{2,})(_ms)?");
  private static final int SAMPLES_BEYOND = 10;

  private Measurable() {}

  /**
   * {@code place} is where the claim names its {@code metric}.
   *
   * @param miniature whether to accept a percentile that a round is too short to resolve
   */
  static void check(
      Node place, String metric, Cell cell, @Nullable String request, boolean miniature) {
    if (cell.contender().model().equals("url") && OF_A_PROCESS.matcher(metric).matches()) {
      throw place.error(metric + " is not measured for a 'url', whose process cbench cannot see");
    }
    if (NEED_CPU_PER_REQUEST.contains(metric)) {
      Optional<String> unknown = cell.workload().unknownCpu();
      if (unknown.isPresent()) {
        throw place.error(metric + " cannot be known, because " + unknown.get());
      }
    }
    double perRound = cell.requests(request);
    if (perRound == 0 && OF_REQUESTS.matcher(metric).matches()) {
      throw place.error("there is no " + metric + " at rate 0, where nothing is sent");
    }
    if (!miniature) {
      checkSamples(place, metric, Math.round(perRound));
    }
  }

  private static void checkSamples(Node place, String metric, long samples) {
    Matcher percentile = PERCENTILE.matcher(metric);
    if (!percentile.matches()) {
      return;
    }
    long needed = Math.round(SAMPLES_BEYOND / (1 - Double.parseDouble("0." + percentile.group(1))));
    if (samples < needed) {
      throw place.error(
          metric
              + " needs "
              + needed
              + " requests to have ten beyond it, and a round gives at most "
              + samples
              + "; raise the duration or load, or bound a lower percentile");
    }
  }
}

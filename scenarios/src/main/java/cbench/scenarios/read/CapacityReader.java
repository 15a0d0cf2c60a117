package cbench.scenarios.read;

import static java.util.Objects.requireNonNull;

import cbench.results.LatencyTarget;
import cbench.results.metrics.Metric;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Distribution;
import cbench.scenarios.Variant;
import cbench.scenarios.Workload;
import cbench.scenarios.expand.Combinations;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Suggestions;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Stream;

/** Reads {@code capacity}, and refuses a search that could find nothing. */
public final class CapacityReader {
  public static final List<String> PERCENTILES = List.of("p50", "p90", "p95", "p99", "p999");
  public static final List<String> KEYS =
      Stream.concat(PERCENTILES.stream(), Stream.of("wanted")).toList();

  private static final String LATENCY = "latency_ms.";

  /** The share of requests that may fail at a rate that meets the target. */
  private static final double FAILURES = 0.001;

  /** Covers the error of {@link Distribution#shareFrom}. */
  private static final double MARGIN = 1.05;

  private CapacityReader() {}

  static LatencyTarget read(Node node) {
    Mapping fields = node.fields(KEYS);
    List<String> given = PERCENTILES.stream().filter(fields::has).toList();
    if (given.size() != 1) {
      throw node.error(
          "give exactly one of " + Suggestions.list(PERCENTILES) + ", as in {p99: 50ms}");
    }
    long nanos = fields.get(given.getFirst()).text().nanos(1_000, Limits.STEP_NANOS);
    Double wanted = fields.find("wanted").map(rate -> wanted(rate.text())).orElse(null);
    return new LatencyTarget(LATENCY + given.getFirst(), nanos / 1e6, wanted);
  }

  /** {@code node} is where {@code capacity} was written. */
  static void check(LatencyTarget capacity, Node node, Variant variant) {
    Node target = node.fields().get(capacity.metric().substring(LATENCY.length()));
    double nanos = Math.rint(capacity.atMostMs() * 1e6);
    String where =
        variant.variables().isEmpty() ? "" : " at " + Combinations.label(variant.variables());
    double allowed =
        1 - requireNonNull(Metric.named(capacity.metric()).orElseThrow().percentile()) / 100;
    var workload = new Workload(variant.requests());
    double late = workload.lateShare(nanos);
    if (late > allowed * MARGIN) {
      throw target.error(
          "no rate can meet %s%s: the steps alone take that long for about %s of requests or more"
              .formatted(target.shown(), where, percent(late)));
    }
    if (nanos >= (double) variant.load().timeout().toNanos()) {
      throw target.error(target.shown() + " is not below 'timeout', when requests are given up");
    }
    List<BackendSpec> backends = variant.dependencies().backends();
    for (BackendSpec backend : backends) {
      if (backend.stall() != null) {
        throw node.error(
            ("the stall of '%s'%s would decide each probe, whatever its rate;"
                    + " measure it in a scenario of its own")
                .formatted(backend.name(), where));
      }
    }
    double failing = workload.failingShare(backends);
    if (failing * MARGIN >= FAILURES) {
      throw node.error(
          "a rate may lose at most %s of its requests, and injected 'errors' fail %s%s"
              .formatted(percent(FAILURES), percent(failing), where));
    }
  }

  private static double wanted(Scalar text) {
    double rate = text.before("/s").orElse(text).number(0, Limits.RATE);
    if (rate == 0) {
      throw text.outOfRange("more than 0 requests per second");
    }
    return rate;
  }

  private static String percent(double share) {
    BigDecimal rounded = BigDecimal.valueOf(share * 100).round(new MathContext(2));
    return rounded.stripTrailingZeros().toPlainString() + "%";
  }
}

package cbench.scenarios.read;

import static cbench.scenarios.keys.ScenarioKeys.PERCENTILES;
import static java.util.Objects.requireNonNull;

import cbench.results.LatencyTarget;
import cbench.results.metrics.Metric;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Retries;
import cbench.scenarios.Variant;
import cbench.scenarios.Workload;
import cbench.scenarios.expand.Combinations;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Suggestions;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Reads {@code capacity}, and refuses a search that could find nothing. */
final class CapacityReader {
  private static final String LATENCY = "latency_ms.";

  /** This share of the requests may fail at a rate that meets the target. */
  private static final double FAILURES = 0.001;

  /** This factor covers the error of the approximation behind {@link Workload#lateShare}. */
  private static final double MARGIN = 1.05;

  private CapacityReader() {}

  static LatencyTarget read(Node node) {
    Mapping mapping = ScenarioKeys.CAPACITY.read(node);
    List<String> given = PERCENTILES.stream().filter(mapping::has).toList();
    String choices = Suggestions.list(PERCENTILES);
    node.refuseIf(given.size() != 1, "give exactly one of " + choices + ", as in {p99: 50ms}");
    long nanos = mapping.get(given.getFirst()).scalar().nanos(1_000, Limits.STEP_NANOS);
    Double wanted = mapping.find("wanted").map(rate -> wanted(rate.scalar())).orElse(null);
    return new LatencyTarget(LATENCY + given.getFirst(), nanos / 1e6, wanted);
  }

  /** Refuses a target that {@code variant} could never meet. Errors point at {@code node}. */
  static void check(LatencyTarget capacity, Node node, Variant variant) {
    Node target = node.mapping().get(capacity.metric().substring(LATENCY.length()));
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
    boolean timesOut = nanos >= (double) variant.load().timeout().toNanos();
    target.refuseValueIf(timesOut, "is not below 'timeout', when requests are given up");
    List<BackendSpec> backends = variant.dependencies().backends();
    for (BackendSpec backend : backends) {
      if (backend.stall() != null) {
        throw node.error(
            "the stall of '%s'%s would decide each probe, whatever its rate; measure it in a scenario of its own"
                .formatted(backend.name(), where));
      }
    }
    Retries retries = variant.load().retries();
    double failing =
        Math.pow(workload.failingShare(backends), retries == null ? 1 : 1 + retries.max());
    if (failing * MARGIN >= FAILURES) {
      throw node.error(
          "a rate may lose at most %s of its requests, and injected 'errors' fail %s%s"
              .formatted(percent(FAILURES), percent(failing), where));
    }
  }

  private static double wanted(Scalar scalar) {
    double rate = scalar.without("/s").number(0, Limits.RATE);
    scalar.refuseOutside(rate == 0, "more than 0 requests per second");
    return rate;
  }

  private static String percent(double share) {
    BigDecimal rounded = BigDecimal.valueOf(share * 100).round(new MathContext(2));
    return rounded.stripTrailingZeros().toPlainString() + "%";
  }
}

package cbench.scenarios.read;

import static cbench.scenarios.keys.RequestKeys.DISTRIBUTION;
import static cbench.scenarios.keys.RequestKeys.LOGNORMAL;

import cbench.scenarios.Distribution;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import cbench.scenarios.yaml.Suggestions;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Reads a quantity that is fixed or drawn. */
final class DistributionReader {
  /** Beyond this ratio of p99 to p50, the mean lies in draws too rare for a run to see. */
  private static final int MAX_SPREAD = 1_000;

  private DistributionReader() {}

  static Distribution read(Node node, ToLongFunction<Scalar> unit) {
    ToDoubleFunction<Node> amount = value -> (double) unit.applyAsLong(value.scalar());
    if (node instanceof Sequence) {
      String advice =
          "to run with each value use 'vary', and to draw one write {uniform: [LOW, HIGH]}";
      throw node.error("found " + node.shown() + "; " + advice);
    }
    if (node instanceof Scalar) {
      return Distribution.fixed(amount.applyAsDouble(node));
    }
    Mapping mapping = DISTRIBUTION.read(node);
    String shapes = Suggestions.list(DISTRIBUTION.names());
    node.refuseIf(mapping.keys().size() != 1, "give exactly one of " + shapes);
    if (mapping.has("exponential")) {
      double mean = amount.applyAsDouble(mapping.get("exponential"));
      return new Distribution(Distribution.Shape.EXPONENTIAL, mean, 0);
    }
    if (mapping.has("samples")) {
      return Distribution.samples(
          mapping.get("samples").someItems(Limits.SAMPLES, "samples").stream()
              .map(amount::applyAsDouble)
              .toList());
    }
    return mapping.has("uniform")
        ? uniform(mapping.get("uniform"), amount)
        : lognormal(LOGNORMAL.read(mapping.get("lognormal")), amount);
  }

  private static Distribution uniform(Node range, ToDoubleFunction<Node> amount) {
    List<Node> ends = range.pair();
    double low = amount.applyAsDouble(ends.getFirst());
    double high = amount.applyAsDouble(ends.getLast());
    range.refuseIf(low > high, ends.getFirst().shown() + " is above " + ends.getLast().shown());
    return new Distribution(Distribution.Shape.UNIFORM, low, high);
  }

  private static Distribution lognormal(Mapping mapping, ToDoubleFunction<Node> amount) {
    double p50 = amount.applyAsDouble(mapping.required("p50"));
    double p99 = amount.applyAsDouble(mapping.required("p99"));
    mapping.get("p50").scalar().refuseOutside(p50 == 0, "more than 0");
    boolean outside = p99 < p50 || p99 > p50 * MAX_SPREAD;
    mapping.get("p99").scalar().refuseOutside(outside, "1 to " + MAX_SPREAD + " times p50");
    return new Distribution(Distribution.Shape.LOGNORMAL, p50, p99);
  }
}

package cbench.scenarios.read;

import cbench.scenarios.Distribution;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import cbench.scenarios.yaml.Suggestions;
import java.util.List;
import java.util.function.ToLongFunction;

/** Reads a quantity that is fixed or drawn. */
public final class DistributionReader {
  public static final List<String> KEYS = List.of("exponential", "uniform", "lognormal");
  public static final List<String> LOGNORMAL_KEYS = List.of("p50", "p99");

  /** Beyond this ratio of p99 to p50, the mean lies in draws too rare for a run to see. */
  private static final int MAX_SPREAD = 1_000;

  private DistributionReader() {}

  static Distribution read(Node node, ToLongFunction<Scalar> unit) {
    ToLongFunction<Node> amount = value -> unit.applyAsLong(value.text());
    if (node instanceof Sequence) {
      throw node.error(
          "found "
              + node.shown()
              + "; to run with each value use 'vary', and to draw one write {uniform: [LOW, HIGH]}");
    }
    if (node instanceof Scalar) {
      return Distribution.fixed((double) amount.applyAsLong(node));
    }
    Mapping fields = node.fields(KEYS);
    if (fields.entries().size() != 1) {
      throw node.error("give exactly one of " + Suggestions.list(KEYS));
    }
    if (fields.has("exponential")) {
      double mean = (double) amount.applyAsLong(fields.get("exponential"));
      return new Distribution(Distribution.Shape.EXPONENTIAL, mean, 0);
    }
    return fields.has("uniform")
        ? uniform(fields.get("uniform"), amount)
        : lognormal(fields.get("lognormal").fields(LOGNORMAL_KEYS), amount);
  }

  private static Distribution uniform(Node range, ToLongFunction<Node> amount) {
    List<Node> ends = range.pair();
    double low = (double) amount.applyAsLong(ends.getFirst());
    double high = (double) amount.applyAsLong(ends.getLast());
    if (low > high) {
      throw range.error(ends.getFirst().shown() + " is above " + ends.getLast().shown());
    }
    return new Distribution(Distribution.Shape.UNIFORM, low, high);
  }

  private static Distribution lognormal(Mapping fields, ToLongFunction<Node> amount) {
    double p50 = (double) amount.applyAsLong(fields.required("p50"));
    double p99 = (double) amount.applyAsLong(fields.required("p99"));
    if (p50 == 0) {
      throw fields.get("p50").text().outOfRange("more than 0");
    }
    if (p99 < p50 || p99 > p50 * MAX_SPREAD) {
      throw fields.get("p99").text().outOfRange("1 to " + MAX_SPREAD + " times p50");
    }
    return new Distribution(Distribution.Shape.LOGNORMAL, p50, p99);
  }
}

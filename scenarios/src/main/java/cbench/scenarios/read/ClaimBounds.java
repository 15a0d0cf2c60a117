package cbench.scenarios.read;

import cbench.api.Units;
import cbench.results.metrics.Metric;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An expectation's bounds, in the unit of its metric or as a plain ratio. */
record ClaimBounds(@Nullable Double atLeast, @Nullable Double atMost) {
  /** No share of a limit is this large, so the user meant a percentage. */
  private static final double MAX_SHARE = 1.5;

  static ClaimBounds read(Mapping claim, Metric metric) {
    Node low = claim.entries().get("at-least");
    Node high = claim.entries().get("at-most");
    if (claim.has("between") == (low != null || high != null)) {
      throw claim.error("give either 'between', or one or both of 'at-least' and 'at-most'");
    }
    if (claim.has("between")) {
      List<Node> ends = claim.get("between").pair();
      low = ends.getFirst();
      high = ends.getLast();
    }
    Function<Scalar, Double> read =
        claim.has("over") ? ClaimBounds::ratio : text -> value(text, metric);
    if (low != null && high != null && read.apply(low.text()) > read.apply(high.text())) {
      throw low.error(low.shown() + " is above " + high.shown() + ", so nothing could meet this");
    }
    return new ClaimBounds(
        low == null ? null : read.apply(low.text()), high == null ? null : read.apply(high.text()));
  }

  private static double ratio(Scalar text) {
    double ratio = text.before("x").orElse(text).fraction();
    if (ratio <= 0) {
      throw text.outOfRange("a ratio above 0");
    }
    return ratio;
  }

  private static double value(Scalar text, Metric metric) {
    double value =
        switch (metric.unit()) {
          case FRACTION -> share(text);
          case PERCENT -> text.before("%").orElse(text).number(0, 100);
          case SECONDS -> quantity(text, Units::nanos, 1e9);
          case MILLISECONDS -> quantity(text, Units::nanos, 1e6);
          case MICROSECONDS -> quantity(text, Units::nanos, 1e3);
          case MEGABYTES, MEGABYTES_GAINED -> quantity(text, Units::bytes, 1e6);
          case PER_SECOND -> text.before("/s").orElse(text).decimal().doubleValue();
          case POINTS, RATIO, COUNT, NUMBER -> text.decimal().doubleValue();
        };
    if (value < metric.unit().lowest()) {
      throw text.outOfRange("0 or more");
    }
    return value;
  }

  /**
   * A bare number is in the metric's own unit, which is {@code size} of what {@code reader} gives.
   */
  private static double quantity(Scalar text, Function<String, Long> reader, double size) {
    return text.isNumber() ? text.decimal().doubleValue() : text.read(reader) / size;
  }

  private static double share(Scalar text) {
    double share = text.fraction();
    if (share < 0 || share > MAX_SHARE) {
      throw text.outOfRange("a fraction such as 0.97, or a percentage such as 97%");
    }
    return share;
  }
}

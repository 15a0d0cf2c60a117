package cbench.scenarios.read;

import cbench.api.Units;
import cbench.results.metrics.Metric;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A claim's bounds, in the unit of its metric or as a plain ratio. */
record ClaimBounds(@Nullable Double atLeast, @Nullable Double atMost) {
  /** No share of a limit is this large, so the user meant a percentage. */
  private static final double MAX_SHARE = 1.5;

  static ClaimBounds read(Mapping claim, Metric metric) {
    Node low = claim.entries().get("at-least");
    Node high = claim.entries().get("at-most");
    boolean unclear = claim.has("between") == (low != null || high != null);
    claim.refuseIf(unclear, "give either 'between', or one or both of 'at-least' and 'at-most'");
    if (claim.has("between")) {
      List<Node> ends = claim.get("between").pair();
      low = ends.getFirst();
      high = ends.getLast();
    }
    Function<Scalar, Double> read =
        claim.has("over") ? ClaimBounds::ratio : scalar -> value(scalar, metric);
    if (low != null && high != null && read.apply(low.scalar()) > read.apply(high.scalar())) {
      throw low.error(low.shown() + " is above " + high.shown() + ", so nothing could meet this");
    }
    return new ClaimBounds(
        low == null ? null : read.apply(low.scalar()),
        high == null ? null : read.apply(high.scalar()));
  }

  private static double ratio(Scalar scalar) {
    double ratio = scalar.without("x").fraction();
    scalar.refuseOutside(ratio <= 0, "a ratio above 0");
    return ratio;
  }

  private static double value(Scalar scalar, Metric metric) {
    double value =
        switch (metric.unit()) {
          case FRACTION -> share(scalar);
          case PERCENT -> scalar.without("%").number(0, 100);
          case SECONDS -> quantity(scalar, Units::nanos, 1e9);
          case MILLISECONDS -> quantity(scalar, Units::nanos, 1e6);
          case MICROSECONDS -> quantity(scalar, Units::nanos, 1e3);
          case MEGABYTES, MEGABYTES_GAINED -> quantity(scalar, Units::bytes, 1e6);
          case BYTES -> quantity(scalar, Units::bytes, 1);
          case PER_SECOND -> scalar.without("/s").decimal().doubleValue();
          case CALLS, POINTS, RATIO, COUNT, NUMBER -> scalar.decimal().doubleValue();
        };
    scalar.refuseOutside(value < metric.unit().lowest(), "0 or more");
    return value;
  }

  /** A bare number is in the metric's unit, which equals {@code size} of the reader's units. */
  private static double quantity(Scalar scalar, Function<String, Long> reader, double size) {
    return scalar.isNumber() ? scalar.decimal().doubleValue() : scalar.read(reader) / size;
  }

  private static double share(Scalar scalar) {
    double share = scalar.fraction();
    boolean outside = share < 0 || share > MAX_SHARE;
    scalar.refuseOutside(outside, "a fraction such as 0.97, or a percentage such as 97%");
    return share;
  }
}

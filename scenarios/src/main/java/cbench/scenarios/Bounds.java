package cbench.scenarios;

import cbench.api.Units;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An expectation's bounds, in the unit of its metric or as a plain ratio. */
record Bounds(@Nullable Double atLeast, @Nullable Double atMost) {
  /** No share of a limit is this large, so the user meant a percentage. */
  private static final double MAX_SHARE = 1.5;

  static Bounds read(Fields claim, String metric) {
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
    Function<Text, Double> read = claim.has("over") ? Bounds::ratio : text -> value(text, metric);
    if (low != null && high != null && read.apply(low.text()) > read.apply(high.text())) {
      throw low.error(low.shown() + " is above " + high.shown() + ", so nothing could meet this");
    }
    return new Bounds(
        low == null ? null : read.apply(low.text()), high == null ? null : read.apply(high.text()));
  }

  private static double ratio(Text text) {
    double ratio = text.before("x").orElse(text).fraction();
    if (ratio <= 0) {
      throw text.outOfRange("a ratio above 0");
    }
    return ratio;
  }

  private static double value(Text text, String metric) {
    if (metric.equals("share_of_limit")) {
      double share = text.fraction();
      if (share < 0 || share > MAX_SHARE) {
        throw text.outOfRange("a fraction such as 0.97, or a percentage such as 97%");
      }
      return share;
    }
    if (metric.endsWith("_pct")) {
      return text.before("%").orElse(text).number(0, 100);
    }
    if (!text.isNumber()) {
      if (metric.contains("_ms") || metric.endsWith("_us")) {
        return text.read(Units::nanos) / (metric.endsWith("_us") ? 1e3 : 1e6);
      }
      if (metric.endsWith("_s")) {
        return text.read(Units::nanos) / 1e9;
      }
      if (metric.endsWith("_mb")) {
        return text.read(Units::bytes) / 1e6;
      }
    }
    Text number = metric.endsWith("_rps") ? text.before("/s").orElse(text) : text;
    double value = number.decimal().doubleValue();
    if (value < 0 && !metric.equals("memory_growth_mb")) {
      throw text.outOfRange("0 or more");
    }
    return value;
  }
}

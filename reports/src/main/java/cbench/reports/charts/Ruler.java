package cbench.reports.charts;

import cbench.reports.charts.Axis.Scale;
import cbench.reports.stats.Interval;
import cbench.results.metrics.Numbers;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An axis fitted to its data. Its ends and ticks are positions: logarithms on a log scale. */
record Ruler(Axis axis, double from, double to) {
  private static final double PADDING = 0.06;

  /** Between fewer, a log scale can't be read. */
  private static final int LEAST_LOG_TICKS = 3;

  /** Shows every value, and the intervals as far as they leave the values readable. */
  static Ruler fit(Axis axis, List<Interval> data) {
    var whole = new Ruler(axis, 0, 0);
    var values =
        DoubleStream.concat(
                data.stream().mapToDouble(interval -> whole.position(interval.value())),
                axis.scale() == Scale.FROM_ZERO ? DoubleStream.of(0) : DoubleStream.empty())
            .filter(Double::isFinite)
            .summaryStatistics();
    if (values.getCount() == 0) {
      return new Ruler(axis, 0, 1);
    }
    double size =
        axis.scale() == Scale.LOG
            ? 1
            : Math.max(Math.abs(values.getMin()), Math.abs(values.getMax()));
    double reach = Math.max((values.getMax() - values.getMin()) / 2, size / 20);
    double from = values.getMin();
    double to = values.getMax();
    for (Interval interval : data) {
      double low = whole.position(interval.low());
      double high = whole.position(interval.high());
      from = Double.isFinite(low) ? Math.min(from, Math.max(low, values.getMin() - reach)) : from;
      to = Double.isFinite(high) ? Math.max(to, Math.min(high, values.getMax() + reach)) : to;
    }
    double padding = to - from > size * 1e-3 ? (to - from) * PADDING : size == 0 ? 1 : reach;
    boolean grounded = axis.scale() == Scale.FROM_ZERO && values.getMin() == 0;
    return new Ruler(axis, grounded ? 0 : from - padding, to + padding);
  }

  /** Leaves room for a marker that sits on 0. */
  Ruler lowered() {
    return new Ruler(axis, from == 0 ? -0.03 * to : from, to);
  }

  /** NaN for a value that the scale has no place for. */
  double position(double value) {
    return axis.scale() != Scale.LOG ? value : value > 0 ? Math.log10(value) : Double.NaN;
  }

  /** The position, or the nearest end. */
  double clamped(double value) {
    double position = position(value);
    return Double.isNaN(position) ? from : Math.clamp(position, from, to);
  }

  /** Whether a value lies beyond an end. */
  boolean cuts(double value) {
    return clamped(value) != position(value);
  }

  /** With a title that fits the room, and about so many ticks at most. */
  TickAxis drawn(double room, int mostTicks) {
    return new TickAxis(
        ChartFont.fit(axis.title(), ChartFont.LABEL, room), from, to, ticks(mostTicks));
  }

  /** Labels by position, about so many at most. */
  NavigableMap<Double, String> ticks(int most) {
    NavigableMap<Double, String> ticks = atMost(most);
    for (int more = most + 1;
        axis.scale() == Scale.LOG && ticks.size() < LEAST_LOG_TICKS && more <= 2 * most;
        more++) {
      ticks = atMost(more);
    }
    return ticks;
  }

  private NavigableMap<Double, String> atMost(int most) {
    var ticks = new TreeMap<Double, String>();
    if (axis.ticks().isEmpty()) {
      roundValues(most).forEach(value -> ticks.put(position(value), Numbers.plain(value)));
    } else {
      axis.ticks().forEach((value, label) -> ticks.put(position(value), label));
    }
    return new TreeMap<>(ticks.subMap(from, true, to, true));
  }

  private DoubleStream roundValues(int most) {
    if (axis.scale() != Scale.LOG) {
      return evenly(from, to, most);
    }
    double decades = to - from;
    if (decades < 1) {
      return evenly(Math.pow(10, from), Math.pow(10, to), most);
    }
    int stride = (int) Math.ceil(decades / most);
    double[] steps =
        decades * 3 <= most + 1
            ? new double[] {1, 2, 5}
            : decades < 2 ? new double[] {1, 3} : new double[] {1};
    return IntStream.rangeClosed((int) Math.floor(from), (int) Math.ceil(to))
        .filter(power -> power % stride == 0)
        .mapToDouble(power -> Math.pow(10, power))
        .flatMap(decade -> DoubleStream.of(steps).map(step -> step * decade));
  }

  private static DoubleStream evenly(double from, double to, int most) {
    double least = (to - from) / most;
    double decade = Math.pow(10, Math.floor(Math.log10(least)));
    double step =
        DoubleStream.of(1, 2, 5)
            .map(n -> n * decade)
            .filter(n -> n >= least)
            .findFirst()
            .orElse(10 * decade);
    return LongStream.rangeClosed((long) Math.ceil(from / step), (long) Math.floor(to / step))
        .mapToDouble(n -> n * step);
  }
}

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
record FittedAxis(Axis axis, double from, double to) {
  private static final double PADDING = 0.06;

  /** A log scale with fewer ticks can't be read. */
  private static final int LEAST_LOG_TICKS = 3;

  /** Spans every value, and the intervals as far as they leave the values readable. */
  static FittedAxis fit(Axis axis, List<Interval> data) {
    var scale = new FittedAxis(axis, 0, 0);
    DoubleStream positions =
        data.stream().mapToDouble(interval -> scale.position(interval.value()));
    var values = positions.filter(Double::isFinite).summaryStatistics();
    if (axis.scale() == Scale.FROM_ZERO) {
      values.accept(0);
    }
    if (values.getCount() == 0) {
      return new FittedAxis(axis, 0, 1);
    }
    double min = values.getMin();
    double max = values.getMax();
    double size = axis.scale() == Scale.LOG ? 1 : Math.max(Math.abs(min), Math.abs(max));
    double reach = Math.max((max - min) / 2, size / 20);
    double from = min;
    double to = max;
    for (Interval interval : data) {
      double low = scale.position(interval.low());
      double high = scale.position(interval.high());
      from = Double.isFinite(low) ? Math.min(from, Math.max(low, min - reach)) : from;
      to = Double.isFinite(high) ? Math.max(to, Math.min(high, max + reach)) : to;
    }
    double padding = to - from > size * 1e-3 ? (to - from) * PADDING : size == 0 ? 1 : reach;
    boolean startsAtZero = axis.scale() == Scale.FROM_ZERO && min == 0;
    return new FittedAxis(axis, startsAtZero ? 0 : from - padding, to + padding);
  }

  /** Leaves room for a marker that sits on 0. */
  FittedAxis withRoomBelowZero() {
    return new FittedAxis(axis, from == 0 ? -0.03 * to : from, to);
  }

  /** Returns NaN for a value that the scale has no place for. */
  double position(double value) {
    return axis.scale() != Scale.LOG ? value : value > 0 ? Math.log10(value) : Double.NaN;
  }

  /** Returns the position, or the nearest end if the value lies beyond it. */
  double clamped(double value) {
    double position = position(value);
    return Double.isNaN(position) ? from : Math.clamp(position, from, to);
  }

  /** Returns whether a value lies beyond an end. */
  boolean cuts(double value) {
    return clamped(value) != position(value);
  }

  /** Returns the axis to draw, with its title shortened to {@code titleWidth}. */
  TickAxis withTicks(double titleWidth, int mostTicks) {
    return new TickAxis(ChartFont.AXIS.fit(axis.title(), titleWidth), from, to, ticks(mostTicks));
  }

  /** Returns the labels by position: about {@code most} at most, unless a log scale needs more. */
  NavigableMap<Double, String> ticks(int most) {
    NavigableMap<Double, String> ticks = atMost(most);
    int least = axis.scale() == Scale.LOG ? LEAST_LOG_TICKS : 0;
    for (int more = most + 1; ticks.size() < least && more <= 2 * most; more++) {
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

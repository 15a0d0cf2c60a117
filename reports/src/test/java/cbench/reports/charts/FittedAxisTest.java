package cbench.reports.charts;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.charts.Axis.Scale;
import cbench.reports.stats.Interval;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FittedAxisTest {
  private static FittedAxis fitted(Scale scale, Interval... data) {
    return FittedAxis.fit(new Axis("ms", scale, Map.of()), List.of(data));
  }

  @Test
  void aNarrowLogScaleHasTicksNearItsLowestValues() {
    assertThat(fitted(Scale.LOG, Interval.exactly(60), Interval.exactly(155)).ticks(5).values())
        .contains("60", "80", "140");
  }

  @Test
  void anIntervalThatPassesAnEndIsKnownToBeCut() {
    FittedAxis fitted = fitted(Scale.LOG, new Interval(2, 0, 2.1), new Interval(4, 3.9, 4000));
    assertThat(Stream.of(0.0, 2.1, 3.9, 4000.0, Double.POSITIVE_INFINITY).map(fitted::cuts))
        .containsExactly(true, false, false, true, true);
  }

  @Test
  void aValueBetweenTwoBreaksGetsADot() {
    double none = Double.NaN;
    assertThat(
            DoubleStream.of(LineLayout.isolated(new double[] {1, none, 2, 3, none, 4, none, 5}))
                .filter(Double::isFinite))
        .containsExactly(1.0, 4.0, 5.0);
  }
}

package cbench.reports.figures;

import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Panel.Dot;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.Rows;
import cbench.reports.charts.Pen;
import cbench.reports.stats.Interval;
import cbench.results.metrics.Numbers;
import java.nio.file.Path;
import java.util.List;

/** Labelled values on a log scale, for figures that come from outside a run, such as JMH's. */
public final class ScoreChart {

  /**
   * One row.
   *
   * @param value above 0
   * @param error the interval's half-width, or NaN where there is none
   */
  public record Score(String label, double value, double error) {}

  private ScoreChart() {}

  /**
   * Writes {@code name.svg} and {@code name.png} into a folder, with the rows in the order given.
   */
  public static void write(
      Path folder, String name, String title, String subtitle, String unit, List<Score> scores) {
    if (scores.isEmpty()) {
      throw new IllegalArgumentException("there are no scores to draw");
    }
    List<Row> rows = scores.stream().map(score -> row(score, unit)).toList();
    ChartFolder.write(
        folder,
        name,
        new Chart(
            title,
            subtitle,
            "",
            List.of(),
            List.of(),
            List.of(new Rows("", new Axis(unit, Scale.LOG), rows, null))));
  }

  private static Row row(Score score, String unit) {
    double value = score.value();
    if (!Double.isFinite(value) || value <= 0) {
      throw new IllegalArgumentException(
          "a log scale has no place for " + score.label() + " = " + value);
    }
    boolean known = Double.isFinite(score.error());
    double error = known ? score.error() : 0;
    return new Row(
        score.label(),
        Numbers.significant(value)
            + (known ? " ± " + Numbers.fixed(error, Numbers.decimals(value)) : "")
            + " "
            + unit,
        List.of(new Dot(Pen.nth(0), new Interval(value, value - error, value + error), List.of())));
  }
}

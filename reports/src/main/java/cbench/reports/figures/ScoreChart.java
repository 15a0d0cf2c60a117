package cbench.reports.figures;

import cbench.reports.charts.Axis;
import cbench.reports.charts.Chart;
import cbench.reports.charts.Panel.Dot;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.RowPanel;
import cbench.reports.charts.Style;
import cbench.reports.stats.Interval;
import cbench.results.metrics.Numbers;
import java.nio.file.Path;
import java.util.List;

/** Charts labelled values from outside a run, such as JMH's scores, on a log scale. */
public final class ScoreChart {

  /** A value above 0, and the half-width of its interval, which is NaN if there is none. */
  public record Score(String label, double value, double error) {}

  private ScoreChart() {}

  /** Writes {@code name.svg} and {@code name.png} into a folder. The scores keep their order. */
  public static void write(
      Path folder, String name, String title, String subtitle, String unit, List<Score> scores) {
    if (scores.isEmpty()) {
      throw new IllegalArgumentException("there are no scores to draw");
    }
    List<Row> rows = scores.stream().map(score -> row(score, unit)).toList();
    var panel = new RowPanel("", Axis.log(unit), rows, null);
    Chart chart = Chart.EMPTY.withTitle(title).withSubtitle(subtitle).withPanels(List.of(panel));
    ChartFolder.write(folder, name, chart);
  }

  private static Row row(Score score, String unit) {
    double value = score.value();
    if (!Double.isFinite(value) || value <= 0) {
      throw new IllegalArgumentException(
          "a log scale has no place for " + score.label() + " = " + value);
    }
    boolean known = Double.isFinite(score.error());
    double error = known ? score.error() : 0;
    String margin = known ? " ± " + Numbers.fixed(error, Numbers.decimals(value)) : "";
    var dot = new Dot(Style.nth(0), new Interval(value, value - error, value + error), List.of());
    return new Row(score.label(), Numbers.significant(value) + margin + " " + unit, List.of(dot));
  }
}

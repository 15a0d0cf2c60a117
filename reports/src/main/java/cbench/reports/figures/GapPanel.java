package cbench.reports.figures;

import cbench.reports.charts.Axis;
import cbench.reports.charts.Panel.Dot;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.RowPanel;
import cbench.reports.figures.GapChart.RowData;
import cbench.reports.page.English;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Pairing;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.reports.text.ContrastText;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Plots each row's paired gap to a reference row, against the band that counts as a tie. */
final class GapPanel {
  private GapPanel() {}

  /** Returns null if the reference has only one round, or no row can be compared with it. */
  static @Nullable RowPanel of(ChartFocus focus, List<RowData> all, RowData reference) {
    Metric metric = reference.plotted().metric();
    Sample base = reference.sample();
    boolean ratio = metric.band().relative();
    var rows = new ArrayList<Row>();
    var gaps = new ArrayList<Double>();
    for (RowData data : all) {
      Contrast contrast =
          Contrast.of(data.sample(), base, metric.band(), Pairing.BY_ROUND).orElse(null);
      if (data.equals(reference) || contrast == null) {
        rows.add(new Row(data.label(), data.equals(reference) ? "reference" : "", List.of()));
      } else if (contrast.ratio() != ratio) {
        // A figure of 0 has no ratio, and so no place on this axis.
        rows.add(new Row(data.label(), ContrastText.word(contrast.direction()), List.of()));
      } else {
        rows.add(row(focus, data, base, contrast));
        gaps.add(contrast.gap().value());
      }
    }
    if (base.size() < 2 || gaps.isEmpty()) {
      return null;
    }
    String title = "Against " + reference.label() + ", round by round";
    double band = metric.band().size();
    if (ratio) {
      gaps.add(1.0);
      Axis axis = Axis.logIfFarApart("ratio (×)", gaps, Axis.Scale.FITTED);
      return new RowPanel(title, axis, rows, new Interval(1, 1 / (1 + band), 1 + band));
    }
    String label = "difference" + English.aside(ContrastText.unit(metric, false).symbol());
    return new RowPanel(title, Axis.fitted(label), rows, new Interval(0, -band, band));
  }

  private static Row row(ChartFocus focus, RowData data, Sample base, Contrast contrast) {
    Metric metric = data.plotted().metric();
    Sample pairs = data.sample().with(base, contrast.ratio() ? Interval::over : Interval::minus);
    List<Double> rounds = DoubleStream.of(pairs.values()).boxed().toList();
    var dot = new Dot(focus.style(data.cell().contender()), contrast.gap(), rounds);
    String mark = data.cell().openRounds(metric) > 0 ? "≥ " : "";
    String note =
        ContrastText.size(metric, contrast) + ", " + ContrastText.word(contrast.direction());
    return new Row(data.label(), mark + note, List.of(dot));
  }
}

package cbench.reports.figures;

import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import cbench.reports.charts.Panel.Dot;
import cbench.reports.charts.Panel.Row;
import cbench.reports.charts.Panel.Rows;
import cbench.reports.figures.GapChart.Item;
import cbench.reports.page.English;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Pairing;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.reports.text.ContrastText;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The paired gaps to a reference, against the tie band. */
final class GapPanel {
  private GapPanel() {}

  /** Empty without two rounds of the reference, or anything to set against it. */
  static Optional<Rows> of(ChartFocus focus, Metric metric, List<Item> items, Item reference) {
    Sample base = reference.cell().sample(metric, reference.request());
    boolean ratio = metric.band().relative();
    var contrasts = new HashMap<Item, Contrast>();
    items.stream()
        .filter(item -> !item.equals(reference))
        .forEach(
            item ->
                Contrast.of(
                        item.cell().sample(metric, item.request()),
                        base,
                        metric.band(),
                        Pairing.BY_ROUND)
                    .ifPresent(contrast -> contrasts.put(item, contrast)));
    // A figure of 0 has no ratio, and so no place on this axis.
    List<Double> drawn =
        contrasts.values().stream()
            .filter(contrast -> contrast.ratio() == ratio)
            .map(contrast -> contrast.gap().value())
            .toList();
    if (base.size() < 2 || drawn.isEmpty()) {
      return Optional.empty();
    }
    var rows = new ArrayList<Row>();
    for (Item item : items) {
      Contrast contrast = contrasts.get(item);
      if (contrast == null) {
        rows.add(new Row(item.label(), item.equals(reference) ? "reference" : "", List.of()));
      } else if (contrast.ratio() != ratio) {
        rows.add(new Row(item.label(), ContrastText.word(contrast.direction()), List.of()));
      } else {
        rows.add(row(focus, metric, item, base, contrast));
      }
    }
    double band = metric.band().size();
    Axis axis =
        ratio
            ? Axis.suiting(
                "ratio (×)", Stream.concat(Stream.of(1.0), drawn.stream()).toList(), Scale.FITTED)
            : new Axis(
                "difference" + English.aside(ContrastText.unit(metric, false).symbol()),
                Scale.FITTED);
    return Optional.of(
        new Rows(
            "Against " + reference.label() + ", round by round",
            axis,
            rows,
            ratio ? new Interval(1, 1 / (1 + band), 1 + band) : new Interval(0, -band, band)));
  }

  private static Row row(
      ChartFocus focus, Metric metric, Item item, Sample base, Contrast contrast) {
    Sample pairs =
        item.cell()
            .sample(metric, item.request())
            .with(base, contrast.ratio() ? Interval::over : Interval::minus);
    return new Row(
        item.label(),
        (item.cell().openRounds(metric) > 0 ? "≥ " : "")
            + ContrastText.size(metric, contrast)
            + ", "
            + ContrastText.word(contrast.direction()),
        List.of(
            new Dot(
                focus.pen(item.cell().contender()),
                contrast.gap(),
                DoubleStream.of(pairs.values()).boxed().toList())));
  }
}

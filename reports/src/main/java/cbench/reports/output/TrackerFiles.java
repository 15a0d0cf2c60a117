package cbench.reports.output;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import cbench.results.store.ResultsFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Writes the main figures for the services that chart them over commits. A figure that is only a
 * bound is left out, because they could not mark it as one.
 */
public final class TrackerFiles {
  private static final List<Metric> TRACKED =
      List.of(
          Metric.THROUGHPUT,
          Metric.CAPACITY,
          Metric.P50,
          Metric.P99,
          Metric.CPU_PER_REQUEST,
          Metric.MEMORY);

  /**
   * A metric of one contender and load point. With {@code ratio}, it is a gate's candidate over its
   * baseline.
   */
  public record Figure(String name, Metric metric, boolean ratio, Interval mean, int rounds) {}

  private TrackerFiles() {}

  /** Returns the JSON of each file by its name, with the figures of the tracked contenders. */
  public static Map<String, String> files(
      MeasuredRun run, Predicate<String> tracked, List<Figure> ratios) {
    var figures = new ArrayList<>(figures(run, tracked));
    figures.addAll(ratios);
    var bencherV0 = new LinkedHashMap<String, Map<String, Object>>();
    for (Figure figure : figures) {
      var metric = new LinkedHashMap<String, Double>(Map.of("value", figure.mean.value()));
      if (figure.mean.bounded()) {
        metric.put("lower_value", figure.mean.low());
        metric.put("upper_value", figure.mean.high());
      }
      String key = figure.metric.key().replaceAll("[._]", "-") + (figure.ratio ? "-ratio" : "");
      bencherV0.computeIfAbsent(figure.name, _ -> new LinkedHashMap<>()).put(key, metric);
    }
    var bencherV1 = new LinkedHashMap<String, Object>();
    bencherV0.forEach(
        (name, measures) -> bencherV1.put(name, List.of(Map.of("measures", measures))));
    return Map.of(
        "smaller-is-better.json", githubAction(figures, Metric.Better.LOWER),
        "bigger-is-better.json", githubAction(figures, Metric.Better.HIGHER),
        "bencher-v0.json", ResultsFile.json(bencherV0),
        "bencher-v1.json", ResultsFile.json(bencherV1));
  }

  /** Returns the format of github-action-benchmark, which has a file for each direction. */
  private static String githubAction(List<Figure> figures, Metric.Better better) {
    var entries = new ArrayList<Map<String, Object>>();
    for (Figure figure : figures) {
      if (figure.metric.better() == better) {
        var entry = new LinkedHashMap<String, Object>();
        entry.put(
            "name",
            figure.name
                + ": "
                + figure.metric.label()
                + (figure.ratio ? " over the baseline's" : ""));
        entry.put("unit", (figure.ratio ? Unit.RATIO : figure.metric.unit()).symbol());
        entry.put("value", figure.mean.value());
        if (figure.mean.bounded()) {
          entry.put(
              "range", "± " + Numbers.significant((figure.mean.high() - figure.mean.low()) / 2));
        }
        entry.put("extra", Numbers.count(figure.rounds, figure.ratio ? "pair" : "round"));
        entries.add(entry);
      }
    }
    return ResultsFile.json(entries);
  }

  private static List<Figure> figures(MeasuredRun run, Predicate<String> tracked) {
    var figures = new ArrayList<Figure>();
    for (Cell cell : Cell.where(run.cells(), cell -> tracked.test(cell.contender()))) {
      String name = name(run, cell.contender(), cell.point());
      for (Metric metric : TRACKED) {
        Sample sample = cell.sample(metric, null);
        if (cell.point().compares(metric) && !sample.isEmpty() && sample.average().bounded()) {
          Interval mean = Cell.estimate(metric, sample.asRead());
          Interval shown = sample.size() < 2 ? Interval.unbounded(mean.value()) : mean;
          figures.add(new Figure(name, metric, false, shown, sample.size()));
        }
      }
    }
    return figures;
  }

  static String name(MeasuredRun run, String contender, LoadPoint point) {
    return String.join(" / ", run.design().name(), contender, point.label());
  }
}

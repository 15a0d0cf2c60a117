package cbench.reports.output;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.results.Gate;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.store.ResultsFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A run's main figures, for the services that chart them over commits. Of a gate, the candidate's.
 * A figure that is only a bound is left out, as they could not mark it.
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

  private record Figure(String benchmark, Metric metric, Interval mean, int rounds) {}

  private TrackerFiles() {}

  /** Each file's name, with its JSON. */
  public static Map<String, String> files(MeasuredRun run) {
    List<Figure> figures = figures(run);
    var older = new LinkedHashMap<String, Map<String, Object>>();
    for (Figure figure : figures) {
      var metric = new LinkedHashMap<String, Double>(Map.of("value", figure.mean.value()));
      if (figure.mean.bounded()) {
        metric.put("lower_value", figure.mean.low());
        metric.put("upper_value", figure.mean.high());
      }
      older
          .computeIfAbsent(figure.benchmark, _ -> new LinkedHashMap<>())
          .put(figure.metric.key().replaceAll("[._]", "-"), metric);
    }
    var current = new LinkedHashMap<String, Object>();
    older.forEach(
        (benchmark, measures) -> current.put(benchmark, List.of(Map.of("measures", measures))));
    return Map.of(
        "smaller-is-better.json", action(figures, Metric.Better.LOWER),
        "bigger-is-better.json", action(figures, Metric.Better.HIGHER),
        "bencher-v0.json", ResultsFile.json(older),
        "bencher-v1.json", ResultsFile.json(current));
  }

  /** For github-action-benchmark. */
  private static String action(List<Figure> figures, Metric.Better better) {
    var entries = new ArrayList<Map<String, Object>>();
    for (Figure figure : figures) {
      if (figure.metric.better() == better) {
        var entry = new LinkedHashMap<String, Object>();
        entry.put("name", figure.benchmark + ": " + figure.metric.label());
        entry.put("unit", figure.metric.unit().symbol());
        entry.put("value", figure.mean.value());
        if (figure.mean.bounded()) {
          entry.put(
              "range", "± " + Numbers.significant((figure.mean.high() - figure.mean.low()) / 2));
        }
        entry.put("extra", Numbers.count(figure.rounds, "round"));
        entries.add(entry);
      }
    }
    return ResultsFile.json(entries);
  }

  private static List<Figure> figures(MeasuredRun run) {
    Gate gate = run.results().design().gate();
    var figures = new ArrayList<Figure>();
    for (Cell cell : run.cells()) {
      if (gate != null
          && gate.matches().stream()
              .noneMatch(match -> match.candidate().equals(cell.contender()))) {
        continue;
      }
      String benchmark =
          run.results().design().name() + " / " + cell.contender() + " / " + cell.point().label();
      boolean search = cell.point().atCapacity();
      for (Metric metric : TRACKED) {
        Sample sample = cell.sample(metric, null);
        if (search == (metric == Metric.CAPACITY)
            && !sample.isEmpty()
            && sample.average().bounded()) {
          Interval mean = Cell.estimate(metric, sample.asRead());
          figures.add(
              new Figure(
                  benchmark,
                  metric,
                  sample.size() < 2 ? Interval.unbounded(mean.value()) : mean,
                  sample.size()));
        }
      }
    }
    return figures;
  }
}

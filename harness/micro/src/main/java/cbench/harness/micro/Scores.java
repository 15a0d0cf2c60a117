package cbench.harness.micro;

import cbench.reports.figures.ScoreChart;
import cbench.reports.figures.ScoreChart.Score;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;

/** The rows of a suite, in microseconds for each operation. */
record Scores(List<Score> rows) {

  /** Keeps only real figures, the cheapest first. */
  Scores {
    rows =
        rows.stream()
            .filter(row -> row.value() > 0 && Double.isFinite(row.value()))
            .sorted(Comparator.comparingDouble(Score::value))
            .toList();
  }

  static Score score(Map.Entry<String, RunResult> named) {
    var result = named.getValue().getPrimaryResult();
    return new Score(named.getKey(), result.getScore(), result.getScoreError());
  }

  List<String> missing(List<String> expected) {
    return expected.stream()
        .filter(name -> rows.stream().noneMatch(row -> row.label().equals(name)))
        .toList();
  }

  /** Prints the table and draws the chart; {@code where} says on which cores they ran. */
  void show(Path folder, String where) {
    if (rows.isEmpty()) {
      return;
    }
    String subtitle =
        "Mean time, " + where + ", with JMH's 99.9% interval. A handoff is a round trip.";
    System.out.println(subtitle + "\n");
    rows.forEach(
        row ->
            System.out.printf(
                Locale.ROOT, "%-32s %12.4f +- %10.4f us%n", row.label(), row.value(), row.error()));
    ScoreChart.write(folder, "micro", "What each operation costs", subtitle, "µs", rows);
    System.out.println(
        "\nResults: " + folder.resolve("micro.json") + ", with micro.svg and micro.png");
  }
}

package cbench.reports.figures;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.reports.charts.Chart;
import cbench.reports.charts.ChartImage;
import cbench.reports.page.Block.Figure;
import cbench.results.store.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;

/** Draws a run's charts into {@code charts/}. If one of them fails, the others are still drawn. */
public final class ChartFolder {
  private static final String NAME = "charts";

  /** The charts that were drawn, in order, and a sentence for each that could not be. */
  public record Drawn(List<Figure> figures, List<String> problems) {}

  private ChartFolder() {}

  public static Drawn draw(Path dir, ChartFocus focus) {
    SequencedMap<String, Chart> charts;
    try {
      charts = ChartSelection.of(focus);
      clear(dir.resolve(NAME));
    } catch (IOException | RuntimeException e) {
      return new Drawn(List.of(), List.of("No chart could be drawn: " + cause(e, dir)));
    }
    List<Drawn> each =
        List.copyOf(charts.entrySet()).parallelStream()
            .map(chart -> draw(dir, chart.getKey(), chart.getValue()))
            .toList();
    return new Drawn(
        each.stream().flatMap(one -> one.figures().stream()).toList(),
        each.stream().flatMap(one -> one.problems().stream()).toList());
  }

  /** Writes {@code name.svg} and {@code name.png}, and returns the SVG's text. */
  static String write(Path folder, String name, Chart chart) {
    var image = new ChartImage(chart);
    String svg = image.svg();
    AtomicFile.write(folder.resolve(name + ".svg"), svg.getBytes(UTF_8));
    AtomicFile.write(folder.resolve(name + ".png"), image.png());
    return svg;
  }

  private static Drawn draw(Path dir, String name, Chart chart) {
    try {
      String svg = write(dir.resolve(NAME), name, chart);
      String description = chart.title() + " " + chart.subtitle();
      var figure = new Figure(description, chart.caption().strip(), NAME + "/" + name, svg);
      return new Drawn(List.of(figure), List.of());
    } catch (RuntimeException | Error e) { // A JDK without its graphics libraries throws errors.
      String problem = "The chart “" + chart.title() + "” could not be drawn: " + cause(e, dir);
      return new Drawn(List.of(), List.of(problem));
    }
  }

  /** Removes the charts of an earlier report, which may show fewer rounds, and nothing else. */
  private static void clear(Path folder) throws IOException {
    Files.createDirectories(folder);
    for (String name : ChartSelection.NAMES) {
      for (Path file : List.of(folder.resolve(name + ".svg"), folder.resolve(name + ".png"))) {
        if (Files.isRegularFile(file)) {
          Files.delete(file);
        }
      }
    }
  }

  /** Describes the innermost cause without this machine's paths, as the report may be published. */
  private static String cause(Throwable failure, Path dir) {
    if (failure.getCause() != null) {
      return cause(failure.getCause(), dir);
    }
    String text = failure.toString().replace(dir.resolve(NAME).toString(), NAME);
    return text.replace(System.getProperty("java.home"), "the JDK");
  }
}

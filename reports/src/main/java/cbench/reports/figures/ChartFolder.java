package cbench.reports.figures;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.reports.charts.Chart;
import cbench.reports.charts.Picture;
import cbench.reports.page.Block.Figure;
import cbench.results.store.AtomicFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;

/** Draws a run's charts into {@code charts/}. One that fails costs only itself. */
public final class ChartFolder {
  private static final String NAME = "charts";

  /**
   * The charts that were drawn, in order.
   *
   * @param problems a sentence for each that was not
   */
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

  /** Writes {@code name.svg} and {@code name.png}, and returns the former's text. */
  static String write(Path folder, String name, Chart chart) {
    var picture = new Picture(chart);
    String svg = picture.svg();
    AtomicFile.write(folder.resolve(name + ".svg"), svg.getBytes(UTF_8));
    AtomicFile.write(folder.resolve(name + ".png"), picture.png());
    return svg;
  }

  private static Drawn draw(Path dir, String name, Chart chart) {
    try {
      String svg = write(dir.resolve(NAME), name, chart);
      return new Drawn(
          List.of(
              new Figure(
                  chart.title() + " " + chart.subtitle(),
                  chart.caption().strip(),
                  NAME + "/" + name,
                  svg)),
          List.of());
    } catch (RuntimeException | Error e) { // A JDK without its graphics libraries throws errors.
      return new Drawn(
          List.of(),
          List.of("The chart “" + chart.title() + "” could not be drawn: " + cause(e, dir)));
    }
  }

  /** Removes the charts of an earlier report, which may show fewer rounds, and nothing else. */
  private static void clear(Path folder) throws IOException {
    Files.createDirectories(folder);
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.{svg,png}")) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        if (Files.isRegularFile(file)
            && ChartSelection.NAMES.matcher(name.substring(0, name.lastIndexOf('.'))).matches()) {
          Files.delete(file);
        }
      }
    }
  }

  /** The innermost cause, without the folders above the run, as the report may be published. */
  private static String cause(Throwable failure, Path dir) {
    return failure.getCause() != null
        ? cause(failure.getCause(), dir)
        : failure
            .toString()
            .replace(dir.resolve(NAME).toString(), NAME)
            .replace(System.getProperty("java.home"), "the JDK");
  }
}

package cbench.reports.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.figures.ChartFocus;
import cbench.reports.figures.ChartFolder;
import cbench.reports.figures.ChartFolder.Drawn;
import cbench.reports.page.Block;
import cbench.reports.page.Html;
import cbench.reports.page.Markdown;
import cbench.reports.text.GateText;
import cbench.results.Results;
import cbench.results.store.AtomicFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes every output that derives from stored results. */
public final class Report {
  private Report() {}

  /**
   * Writes the CSV, the files for CI, the charts and the pages.
   *
   * @return a sentence for each chart that could not be drawn; the other outputs are whole
   * @throws UncheckedIOException if a file that is no chart can't be written
   */
  public static List<String> write(Path dir, Results results) {
    AtomicFile.write(dir.resolve("results.csv"), Csv.of(results).getBytes(UTF_8));
    var run = new MeasuredRun(results);
    AtomicFile.write(dir.resolve("junit.xml"), JunitXml.of(run).getBytes(UTF_8));
    TrackerFiles.files(run)
        .forEach(
            (name, json) ->
                AtomicFile.write(
                    dir.resolve("trackers").resolve(name), (json + "\n").getBytes(UTF_8)));
    if (results.design().gate() != null) {
      AtomicFile.write(dir.resolve("gate.md"), GateText.markdown(run).getBytes(UTF_8));
    }
    var drawn = new Drawn(List.of(), List.of());
    var remarks = new ArrayList<String>();
    if (!run.points().isEmpty()) {
      var focus = new ChartFocus(run);
      drawn = ChartFolder.draw(dir, focus);
      remarks.addAll(drawn.problems());
      long measured = run.cells().stream().map(Cell::contender).distinct().count();
      if (focus.contenders().size() < measured) {
        remarks.add(
            "Most charts show "
                + focus.contenders().size()
                + " of the "
                + measured
                + " contenders. The tables hold them all.");
      }
    }
    List<Block> document = ReportDocument.of(run, drawn.figures(), remarks);
    AtomicFile.write(
        dir.resolve("report.html"),
        Html.render(results.design().name() + " · cbench", document).getBytes(UTF_8));
    AtomicFile.write(dir.resolve("report.md"), Markdown.render(document).getBytes(UTF_8));
    return drawn.problems();
  }
}

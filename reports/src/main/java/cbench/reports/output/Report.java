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
import cbench.reports.page.Terminal;
import cbench.results.Results;
import cbench.results.store.AtomicFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Analyses stored results once, and derives every output from that. It is not thread-safe. */
public final class Report {
  private final MeasuredRun run;
  private final ReportKind kind;

  public Report(Results results) {
    run = new MeasuredRun(results);
    kind = ReportKind.of(run);
  }

  /** Returns the terminal's text, which is 100 columns wide, not ASCII, and ends in a newline. */
  public String terminalText() {
    return Terminal.render(kind.terminal());
  }

  /**
   * Writes the CSV, the files for CI, the charts and the pages.
   *
   * @return a sentence for each chart that could not be drawn; the other outputs are whole
   * @throws UncheckedIOException if a file that is no chart can't be written
   */
  public List<String> write(Path dir) {
    String name = run.title();
    save(dir.resolve("results.csv"), Csv.of(run.results()));
    save(dir.resolve("junit.xml"), JunitXml.of(name, kind.testCases()));
    if (!run.design().predicted()) {
      TrackerFiles.files(run, kind::tracks, kind.trackedRatios())
          .forEach((file, json) -> save(dir.resolve("trackers", file), json + "\n"));
    }
    kind.extraFiles().forEach((file, text) -> save(dir.resolve(file), text));
    var drawn = new Drawn(List.of(), List.of());
    var remarks = new ArrayList<String>();
    if (!run.points().isEmpty()) {
      var focus = new ChartFocus(run);
      drawn = ChartFolder.draw(dir, focus);
      remarks.addAll(drawn.problems());
      int shown = focus.contenders().size();
      long all = run.cells().stream().map(Cell::contender).distinct().count();
      if (shown < all) {
        remarks.add(
            "Most charts show %s of the %s contenders. The tables hold them all."
                .formatted(shown, all));
      }
    }
    List<Block> page = ReportDocument.of(run, kind, drawn.figures(), remarks);
    save(dir.resolve("report.html"), Html.render(name + " · cbench", page));
    save(dir.resolve("report.md"), Markdown.render(page));
    return drawn.problems();
  }

  private static void save(Path file, String text) {
    AtomicFile.write(file, text.getBytes(UTF_8));
  }
}

package cbench.reports.text;

import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;

/** Lays out the tables of all load points. A large run shows only the cited ones at first. */
public final class ResultTables {
  /** With more sections than this, a page folds those that no finding cites. */
  private static final int MOST_OPEN = 8;

  /** With more sections than this, a terminal leaves out those that no finding cites. */
  private static final int MOST_PRINTED = 24;

  private static final String OWN_RATE =
      "The figures beside it are those of the confirming probe, each at its own rate, so they don't compare contenders at equal load.";

  private ResultTables() {}

  /** If {@code ranked}, each table also sets its contenders against the best of them. */
  public static List<Block> page(MeasuredRun run, boolean ranked) {
    var doc = new Document();
    doc.heading(2, "Results");
    boolean limits = run.cells().stream().anyMatch(cell -> cell.limit() != null);
    doc.paragraph(
        "Each figure is the mean over the rounds, ± its 95% confidence interval. Percentiles are taken over all rounds together. A dash means that nothing was measured, or that fewer than ten requests lie beyond the percentile."
            + (limits ? " The limit is the most that theory allows, with its bottleneck." : ""));
    if (Findings.capacity(run).isPresent()) {
      doc.paragraph(CapacityText.definition(run) + " " + OWN_RATE);
    }
    List<TableSection> all = TableSection.of(run);
    List<TableSection> open = shown(run, all, MOST_OPEN);
    var folded = new ArrayList<Block>();
    for (TableSection section : all) {
      if (open.contains(section)) {
        doc.heading(3, section.title());
        doc.addAll(SectionTables.page(section, ranked));
      } else {
        folded.add(new Block.Fold(section.title(), SectionTables.page(section, ranked)));
      }
    }
    doc.foldIfMany(folded.size(), "other load point", folded);
    return doc.blocks();
  }

  public static List<Block> terminal(MeasuredRun run) {
    var doc = new Document();
    List<TableSection> all = TableSection.of(run);
    List<TableSection> printed = shown(run, all, MOST_PRINTED);
    for (TableSection section : printed) {
      doc.heading(2, section.title());
      doc.addAll(SectionTables.terminal(section));
    }
    if (printed.size() < all.size()) {
      doc.paragraph(
          "The report has the tables of all " + Numbers.count(all.size(), "load point") + ".");
    }
    if (Findings.capacity(run).isPresent()) {
      doc.paragraph(
          "Capacity is in req/s." + CapacityText.confirmation(run.cells()) + " " + OWN_RATE);
    }
    return doc.blocks();
  }

  private static List<TableSection> shown(MeasuredRun run, List<TableSection> all, int most) {
    List<LoadPoint> cited = Findings.cited(run);
    return all.size() <= most ? all : all.stream().filter(s -> cited.contains(s.point())).toList();
  }
}

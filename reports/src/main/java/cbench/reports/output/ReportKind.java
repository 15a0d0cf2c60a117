package cbench.reports.output;

import cbench.reports.analysis.MeasuredRun;
import cbench.reports.gate.GateVerdict;
import cbench.reports.page.Block;
import java.util.List;
import java.util.Map;

/** The parts of the outputs that depend on what produced the results: a run or a gate. */
sealed interface ReportKind permits RunReport, GateReport {
  static ReportKind of(MeasuredRun run) {
    return run.design().gate() == null ? new RunReport(run) : new GateReport(new GateVerdict(run));
  }

  /** Returns everything that the terminal shows. */
  List<Block> terminal();

  /** Returns the blocks that lead the page. */
  List<Block> findings();

  /** Returns the warnings that the page adds to the findings. */
  List<String> caveats();

  /** Whether the page names winners and gives a decision. */
  boolean ranksContenders();

  /** Whether a contender's figures go into the {@link TrackerFiles}. */
  boolean tracks(String contender);

  /**
   * Returns the paired ratios for the trackers, which do not depend on the speed of the machine.
   */
  default List<TrackerFiles.Figure> trackedRatios() {
    return List.of();
  }

  List<JunitXml.Case> testCases();

  /** Returns the text of each file that only this kind has, by the file's name. */
  Map<String, String> extraFiles();
}

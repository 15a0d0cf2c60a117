package cbench.reports.output;

import cbench.reports.gate.CheckText;
import cbench.reports.gate.GateCheck;
import cbench.reports.gate.GateReasons;
import cbench.reports.gate.GateVerdict;
import cbench.reports.output.JunitXml.Case;
import cbench.reports.output.JunitXml.Result;
import cbench.reports.page.Block;
import cbench.reports.page.Markdown;
import cbench.reports.text.Caveats;
import cbench.reports.text.GateText;
import cbench.results.metrics.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reports a gate, which judges each candidate against its baseline. */
record GateReport(GateVerdict verdict) implements ReportKind {
  @Override
  public List<Block> terminal() {
    return new GateText(verdict).summary();
  }

  @Override
  public List<Block> findings() {
    return new GateText(verdict).findings();
  }

  @Override
  public List<String> caveats() {
    return Caveats.ofFigures(verdict.run());
  }

  /** A gate judges by its own threshold, which a tie in a ranking might seem to contradict. */
  @Override
  public boolean ranksContenders() {
    return false;
  }

  @Override
  public boolean tracks(String contender) {
    return verdict.gate().matches().stream().anyMatch(match -> match.candidate().equals(contender));
  }

  @Override
  public List<TrackerFiles.Figure> trackedRatios() {
    var ratios = new ArrayList<TrackerFiles.Figure>();
    for (GateCheck check : verdict.checks()) {
      Metric metric = check.criterion().metric();
      if (metric != null
          && metric.better() != Metric.Better.NEITHER
          && check.criterion().request() == null
          && check.change() != null
          && new CheckText(check).relative()) {
        String name = TrackerFiles.name(verdict.run(), check.match().candidate(), check.point());
        ratios.add(
            new TrackerFiles.Figure(
                name,
                metric,
                true,
                check.after().times(1 / check.before()),
                check.change().pairs()));
      }
    }
    return ratios;
  }

  @Override
  public List<Case> testCases() {
    var reasons = new GateReasons(verdict);
    var cases =
        new ArrayList<>(List.of(new Case("Gate", result(verdict.outcome()), reasons.all())));
    for (GateCheck check : verdict.checks()) {
      cases.add(new Case(reasons.name(check), result(check.outcome()), reasons.sentence(check)));
    }
    return cases;
  }

  private static Result result(GateVerdict.Outcome outcome) {
    return switch (outcome) {
      case BROKEN -> Result.ERROR;
      case REGRESSION -> Result.FAILURE;
      case UNDECIDED -> Result.SKIPPED;
      case PASS -> Result.PASSED;
    };
  }

  @Override
  public Map<String, String> extraFiles() {
    return Map.of("gate.md", Markdown.render(terminal()));
  }
}

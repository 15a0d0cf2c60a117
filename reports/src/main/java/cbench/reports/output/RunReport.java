package cbench.reports.output;

import cbench.reports.advice.Decision;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Verdict;
import cbench.reports.analysis.Verdict.Status;
import cbench.reports.output.JunitXml.Case;
import cbench.reports.output.JunitXml.Result;
import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.text.Caveats;
import cbench.reports.text.FailureText;
import cbench.reports.text.Findings;
import cbench.reports.text.ResultTables;
import cbench.results.Failure;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reports a run, which ranks its contenders and judges its claims. */
record RunReport(MeasuredRun run) implements ReportKind {
  private static final int MOST_FAILURES = 10;

  @Override
  public List<Block> terminal() {
    var doc = new Document();
    doc.heading(1, run.title());
    Findings.sentences(run).forEach(doc::paragraph);
    doc.addAll(ResultTables.terminal(run));
    doc.addAll(Decision.terminal(run));
    doc.section("Claims", ClaimJudge.of(run).stream().map(RunReport::line).toList());
    doc.addAll(FailureText.firstFailures(run.results(), MOST_FAILURES));
    doc.section("Notes", caveats());
    return doc.blocks();
  }

  private static String line(Verdict verdict) {
    return verdict.status()
        + ": "
        + English.sentence(verdict.claim().claim())
        + " "
        + verdict.why();
  }

  @Override
  public List<Block> findings() {
    var findings = new ArrayList<>(Findings.sentences(run));
    List<Verdict> verdicts = ClaimJudge.of(run);
    if (!verdicts.isEmpty()) {
      Verdict main = verdicts.getFirst();
      long refuted = verdicts.stream().skip(1).filter(v -> v.status() == Status.REFUTED).count();
      String others = Numbers.count(refuted, "other claim") + (refuted == 1 ? " is" : " are");
      String claim = "The claim “" + main.claim().claim() + "” " + main.status().predicate() + ". ";
      findings.addFirst(claim + main.why() + (refuted == 0 ? "" : " " + others + " refuted."));
    }
    return List.of(new Block.Callout("Findings", false, findings));
  }

  @Override
  public List<String> caveats() {
    return Caveats.of(run);
  }

  @Override
  public boolean ranksContenders() {
    return true;
  }

  @Override
  public boolean tracks(String contender) {
    return true;
  }

  @Override
  public List<Case> testCases() {
    var cases = new ArrayList<Case>();
    for (Verdict verdict : ClaimJudge.of(run)) {
      Result result =
          switch (verdict.status()) {
            case HOLDS -> Result.PASSED;
            case REFUTED -> Result.FAILURE;
            case UNDECIDED -> Result.SKIPPED;
          };
      cases.add(new Case(verdict.claim().claim(), result, verdict.why()));
    }
    var faults = new ArrayList<String>();
    for (Failure failure : run.results().failures()) {
      String failed = failure.contender() + " failed in round " + failure.round();
      faults.add(English.sentence(failed + ": " + failure.message()));
    }
    FailureText.lost(run).forEach(at -> faults.add("There is no valid measurement of " + at + "."));
    if (!run.results().complete()) {
      faults.add("The run is not complete.");
    }
    Result result = faults.isEmpty() ? Result.PASSED : Result.ERROR;
    cases.add(new Case("Everything was measured", result, String.join(" ", faults)));
    return cases;
  }

  @Override
  public Map<String, String> extraFiles() {
    return Map.of();
  }
}

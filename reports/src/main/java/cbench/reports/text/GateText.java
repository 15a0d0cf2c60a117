package cbench.reports.text;

import cbench.reports.analysis.MeasuredRun;
import cbench.reports.gate.GateCheck;
import cbench.reports.gate.GateReasons;
import cbench.reports.gate.GateVerdict;
import cbench.reports.page.Block;
import cbench.reports.page.English;
import cbench.reports.page.Markdown;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.page.Terminal;
import cbench.reports.stats.Sample;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Measurement.Caution;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** A gate's verdict as a page, short enough for a pull request. */
public final class GateText {
  private final Results results;
  private final GateVerdict verdict;
  private final Gate gate;
  private final GateReasons reasons;

  private GateText(MeasuredRun run) {
    results = run.results();
    verdict = new GateVerdict(run);
    gate = verdict.gate();
    reasons = new GateReasons(verdict, results.complete());
  }

  public static String terminal(Results results) {
    return Terminal.render(page(new MeasuredRun(results)));
  }

  public static String markdown(Results results) {
    return markdown(new MeasuredRun(results));
  }

  public static String markdown(MeasuredRun run) {
    return Markdown.render(page(run));
  }

  private static List<Block> page(MeasuredRun run) {
    return Stream.concat(blocks(run).stream(), FailureText.firstFailures(run.results(), 2).stream())
        .toList();
  }

  /** The verdict with its reasons, the table, and what weakens them. */
  public static List<Block> blocks(MeasuredRun run) {
    var text = new GateText(run);
    var blocks = new ArrayList<Block>();
    blocks.add(new Block.Heading(2, text.title()));
    blocks.add(new Block.Paragraph(String.join(" ", text.reasons.all())));
    if (!text.verdict.checks().isEmpty()) {
      blocks.add(text.table());
    }
    if (ResponseText.matter(run, run.cells())) {
      ResponseText.table(
              run.cells(),
              cell -> TableEntry.of(run.points().size() > 1 ? cell.place() : cell.contender()))
          .ifPresent(blocks::add);
    }
    blocks.add(new Block.Paragraph(text.scope()));
    List<String> notes = text.notes();
    if (!notes.isEmpty()) {
      blocks.add(new Block.Bullets(notes));
    }
    return blocks;
  }

  private String title() {
    String word =
        switch (verdict.outcome()) {
          case BROKEN -> "Could not measure";
          case REGRESSION -> "Regression";
          case UNDECIDED -> "Undecided";
          case PASS -> "Pass";
        };
    return word
        + ": "
        + English.list(
            gate.matches().stream().map(m -> m.candidate() + " against " + m.baseline()).toList());
  }

  private Block table() {
    return new TableBuilder<>(verdict.checks())
        .text(
            "Contender",
            check ->
                gate.matches().size() > 1
                    ? TableEntry.of(check.match().candidate())
                    : TableEntry.NONE)
        .text("Metric", check -> TableEntry.of(check.metric().label()))
        .text("Load", check -> TableEntry.of(check.point().label()))
        .number("Baseline", check -> figure(check, check.baseline()))
        .number("Candidate", check -> figure(check, check.candidate()))
        .number(
            "Change",
            check ->
                check.change() == null
                    ? TableEntry.NONE
                    : TableEntry.of(GateReasons.percent(Math.exp(check.change().mean()))))
        .number(
            "Interval",
            check ->
                check.change() == null
                    ? TableEntry.NONE
                    : TableEntry.of(GateReasons.range(check, check.change())))
        .text("Verdict", GateText::outcome)
        .build();
  }

  private static TableEntry outcome(GateCheck check) {
    return switch (check.outcome()) {
      case REGRESSION -> TableEntry.of("regression").in(TableEntry.Tone.BAD);
      case PASS -> TableEntry.of("pass").in(TableEntry.Tone.GOOD);
      default ->
          check.holdsUpAPass()
              ? TableEntry.of("undecided").in(TableEntry.Tone.OPEN)
              : TableEntry.of("watched");
    };
  }

  private static TableEntry figure(GateCheck check, Sample side) {
    return side.isEmpty()
        ? TableEntry.NONE
        : TableEntry.of(check.metric().unit().format(side.geometricMean().value()));
  }

  private String scope() {
    return results.design().name()
        + " · threshold "
        + reasons.threshold()
        + " · "
        + Numbers.count(verdict.pairs(), "pair")
        + " in "
        + Numbers.fixed(gate.spentS(), 0)
        + " s of "
        + Numbers.plain(gate.budgetS())
        + " s";
  }

  private List<String> notes() {
    var notes = new LinkedHashSet<>(gate.notes());
    verdict.checks().stream()
        .filter(check -> check.role() == GateCheck.Role.WATCHED)
        .forEach(
            check ->
                notes.add(
                    English.capital(reasons.name(check))
                        + " can show a regression, but not a pass: "
                        + check.remark()
                        + "."));
    if (gate.metrics().isEmpty()
        && !verdict.checks().isEmpty()
        && verdict.checks().stream().noneMatch(check -> check.metric() == Metric.CPU_PER_REQUEST)) {
      notes.add("CPU per request could not be measured, so it is not gated.");
    }
    List<Measurement> discarded = FailureText.discarded(results);
    if (!discarded.isEmpty()) {
      notes.add(
          "Discarded: "
              + Numbers.count(discarded.size(), "measurement")
              + ", the last because "
              + String.join("; ", discarded.getLast().problems())
              + ".");
    }
    long cold =
        results.measurements().stream()
            .filter(
                m ->
                    m.valid()
                        && Stream.of(
                                Caution.Kind.COLD, Caution.Kind.COMPILING, Caution.Kind.DRIFTING)
                            .anyMatch(m::has))
            .count();
    if (4 * cold > results.measurements().size()) {
      notes.add(
          "The server was still compiling or drifting in "
              + Numbers.count(cold, "measurement")
              + "; a longer load.warmup may steady it.");
    }
    notes.addAll(results.environment().notes());
    return List.copyOf(notes);
  }
}

package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.gate.GateCheck;
import cbench.reports.gate.GateReasons;
import cbench.reports.gate.GateVerdict;
import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.page.Markdown;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.page.TableEntry.Tone;
import cbench.reports.stats.Sample;
import cbench.reports.stats.Sequential;
import cbench.results.Measurement;
import cbench.results.Measurement.Caution.Kind;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Presents a gate's verdict, briefly enough for a pull request. */
public record GateText(GateVerdict verdict) {
  private static final int MOST_FAILURES = 2;

  /** Returns the summary of results whose design has a gate. */
  public static String markdown(Results results) {
    return Markdown.render(new GateText(GateVerdict.of(results)).summary());
  }

  /** Returns the findings and the first failed trials, for an output that shows nothing else. */
  public List<Block> summary() {
    List<Block> failures = FailureText.firstFailures(verdict.run().results(), MOST_FAILURES);
    return Stream.concat(findings().stream(), failures.stream()).toList();
  }

  /** Returns the verdict with its reasons, the table of checks, and what weakens them. */
  public List<Block> findings() {
    MeasuredRun run = verdict.run();
    var reasons = new GateReasons(verdict);
    var doc = new Document();
    doc.heading(2, title());
    doc.paragraph(reasons.all());
    if (!verdict.checks().isEmpty()) {
      doc.add(table());
    }
    if (ResponseText.matter(run, run.cells())) {
      Function<Cell, String> name = run.points().size() > 1 ? Cell::description : Cell::contender;
      doc.addAll(ResponseText.table(run.cells(), name.andThen(TableEntry::of)));
    }
    String pairs = Numbers.count(verdict.pairs(), "pair");
    String spent = Numbers.fixed(verdict.gate().spentS(), 0);
    String budget = Numbers.plain(verdict.gate().budgetS());
    doc.paragraph(
        "%s · threshold %s · %s in %s s of %s s"
            .formatted(run.design().name(), reasons.threshold(), pairs, spent, budget));
    doc.bullets(notes(run.results(), reasons));
    return doc.blocks();
  }

  private String title() {
    String word =
        switch (verdict.outcome()) {
          case BROKEN -> "Could not measure";
          case REGRESSION -> "Regression";
          case UNDECIDED -> "Undecided";
          case PASS -> "Pass";
        };
    var matches =
        verdict.gate().matches().stream().map(m -> m.candidate() + " against " + m.baseline());
    return word + ": " + English.list(matches.toList());
  }

  private Block table() {
    boolean several = verdict.gate().matches().size() > 1;
    return new TableBuilder<>(verdict.checks())
        .text("Contender", check -> TableEntry.orNone(several ? check.match().candidate() : ""))
        .label("Metric", check -> check.metric().label())
        .label("Load", check -> check.point().label())
        .number("Baseline", check -> figure(check, check.baseline()))
        .number("Candidate", check -> figure(check, check.candidate()))
        .number("Change", check -> change(check, c -> GateReasons.percent(Math.exp(c.mean()))))
        .number("Interval", check -> change(check, c -> GateReasons.range(check, c)))
        .text("Verdict", GateText::outcome)
        .build();
  }

  private static TableEntry change(GateCheck check, Function<Sequential, String> text) {
    return check.change() == null ? TableEntry.NONE : TableEntry.of(text.apply(check.change()));
  }

  private static TableEntry outcome(GateCheck check) {
    return switch (check.outcome()) {
      case REGRESSION -> TableEntry.of("regression").in(Tone.BAD);
      case PASS -> TableEntry.of("pass").in(Tone.GOOD);
      case UNDECIDED, BROKEN ->
          check.preventsPass()
              ? TableEntry.of("undecided").in(Tone.OPEN)
              : TableEntry.of("watched");
    };
  }

  private static TableEntry figure(GateCheck check, Sample side) {
    return side.isEmpty()
        ? TableEntry.NONE
        : TableEntry.of(check.metric().unit().format(side.geometricMean().value()));
  }

  private List<String> notes(Results results, GateReasons reasons) {
    var notes = new LinkedHashSet<>(verdict.gate().notes());
    for (GateCheck check : verdict.checks()) {
      if (check.role() == GateCheck.Role.WATCHED) {
        String name = reasons.name(check);
        notes.add(name + " can show a regression, but not a pass: " + check.remark() + ".");
      }
    }
    if (verdict.gate().metrics().isEmpty()
        && !verdict.checks().isEmpty()
        && verdict.checks().stream().noneMatch(check -> check.metric() == Metric.CPU_PER_REQUEST)) {
      notes.add("CPU per request could not be measured, so it is not gated.");
    }
    List<Measurement> discarded = FailureText.discarded(results);
    if (!discarded.isEmpty()) {
      String count = Numbers.count(discarded.size(), "measurement");
      String why = String.join("; ", discarded.getLast().problems());
      notes.add("Discarded: " + count + ", the last because " + why + ".");
    }
    long unsteady = results.measurements().stream().filter(GateText::unsteady).count();
    if (4 * unsteady > results.measurements().size()) {
      notes.add(
          "The server was still compiling or drifting in %s; a longer load.warmup may steady it."
              .formatted(Numbers.count(unsteady, "measurement")));
    }
    notes.addAll(results.environment().notes());
    return List.copyOf(notes);
  }

  private static boolean unsteady(Measurement m) {
    return m.valid() && Stream.of(Kind.COLD, Kind.COMPILING, Kind.DRIFTING).anyMatch(m::has);
  }
}

package cbench.reports.text;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.gate.CheckText;
import cbench.reports.gate.Criterion;
import cbench.reports.gate.GateCheck;
import cbench.reports.gate.GateReasons;
import cbench.reports.gate.GateVerdict;
import cbench.reports.gate.NewRequests;
import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.page.Markdown;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.page.TableEntry.Tone;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Measurement.Caution.Kind;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Presents a gate's verdict, briefly enough for a pull request. */
public record GateText(GateVerdict verdict) {
  private static final int MOST_FAILURES = 2;

  /** Processes whose code was compiled alike differ in allocation by far less than this factor. */
  private static final double ALIKE = 1.15;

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
    for (Gate.Profile profile :
        Objects.requireNonNullElse(verdict.gate().profiles(), List.<Gate.Profile>of())) {
      doc.add(methods(profile));
    }
    // A mix has several checks for each kind of request, and those that pass would hide the rest.
    List<GateCheck> shown =
        verdict.checks().stream()
            .filter(
                check ->
                    check.criterion().request() == null
                        || check.outcome() != GateVerdict.Outcome.PASS)
            .toList();
    if (!shown.isEmpty()) {
      doc.add(table(shown));
    }
    if (shown.size() < verdict.checks().size()) {
      doc.paragraph(
          Numbers.count(verdict.checks().size() - shown.size(), "further check")
              + " of single kinds of request passed. junit.xml has them all.");
    }
    if (verdict.outcome() != GateVerdict.Outcome.PASS && answersInDoubt(run)) {
      Function<Cell, String> name = run.points().size() > 1 ? Cell::description : Cell::contender;
      doc.addAll(ResponseText.table(run.cells(), name.andThen(TableEntry::of)));
    }
    String pairs = Numbers.count(verdict.pairs(), "pair");
    String spent = Numbers.fixed(verdict.gate().spentS(), 0);
    String budget = Numbers.plain(verdict.gate().budgetS());
    doc.paragraph("%s · %s in %s s of %s s".formatted(run.design().name(), pairs, spent, budget));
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

  private boolean answersInDoubt(MeasuredRun run) {
    return run.cells().stream().anyMatch(cell -> cell.counts().failed() > 0)
        || verdict.checks().stream()
            .anyMatch(
                check ->
                    check.criterion().topic() == Criterion.Topic.ANSWERS
                        && check.outcome() == GateVerdict.Outcome.REGRESSION);
  }

  private Block methods(Gate.Profile profile) {
    Metric metric = Metric.named(profile.metric()).orElseThrow();
    Unit unit = metric.unit();
    String whose = verdict.gate().matches().size() > 1 ? " of " + profile.candidate() : "";
    return new TableBuilder<>(profile.methods())
        .label("Where " + metric.label() + whose + " grew", Gate.MethodCost::method)
        .number("Baseline", cost -> TableEntry.of(unit.format(cost.baseline())))
        .number("Candidate", cost -> TableEntry.of(unit.format(cost.candidate())))
        .text(
            "Profile",
            cost ->
                cost.equals(profile.methods().getFirst())
                    ? TableEntry.of("flame graph").linked(profile.flameGraph())
                    : TableEntry.of(""))
        .build();
  }

  private Block table(List<GateCheck> checks) {
    boolean several = verdict.gate().matches().size() > 1;
    boolean loads = verdict.run().points().size() > 1;
    return new TableBuilder<>(checks)
        .text("Contender", check -> TableEntry.orNone(several ? check.match().candidate() : ""))
        .label("Metric", check -> check.criterion().label())
        .text("Load", check -> TableEntry.orNone(loads ? check.point().label() : ""))
        .number("Baseline", measured(check -> check.criterion().unit().format(check.before())))
        .number(
            "Candidate", measured(check -> check.criterion().unit().format(check.after().value())))
        .number("Change", measured(check -> new CheckText(check).change()))
        .number("Interval", measured(check -> new CheckText(check).range()))
        .number("Fails at", measured(check -> new CheckText(check).failsAt()))
        .text("Verdict", GateText::outcome)
        .build();
  }

  private static Function<GateCheck, TableEntry> measured(Function<GateCheck, String> text) {
    return check -> check.change() == null ? TableEntry.NONE : TableEntry.of(text.apply(check));
  }

  private static TableEntry outcome(GateCheck check) {
    return switch (check.outcome()) {
      case REGRESSION -> TableEntry.of("regression").in(Tone.BAD);
      case PASS -> TableEntry.of("pass").in(Tone.GOOD);
      case UNDECIDED, BROKEN ->
          check.preventsPass()
              ? TableEntry.of("undecided").in(Tone.OPEN)
              : TableEntry.of(check.role() == GateCheck.Role.ACCEPTED ? "accepted" : "watched");
    };
  }

  private List<String> notes(Results results, GateReasons reasons) {
    var notes = new LinkedHashSet<>(verdict.gate().notes());
    for (GateCheck check : verdict.checks()) {
      if (check.role() == GateCheck.Role.WATCHED
          && check.criterion().topic() == Criterion.Topic.MAIN) {
        notes.add(
            reasons.name(check)
                + " can show a regression, but not a pass: "
                + check.remark()
                + ".");
      }
      DoubleSummaryStatistics own =
          check.baseline().rounds().keySet().stream()
              .mapToDouble(round -> check.figure(check.baseline(), round))
              .summaryStatistics();
      if (check.criterion().metric() == Metric.ALLOCATED && own.getMax() > ALIKE * own.getMin()) {
        notes.add(
            "The baseline's processes allocate from %s to %s per request. The JIT compiler may optimise them differently, so that a verdict takes more pairs."
                .formatted(Unit.BYTES.number(own.getMin()), Unit.BYTES.format(own.getMax())));
      }
      if (check.outcome() != GateVerdict.Outcome.UNDECIDED && !check.outliers().isEmpty()) {
        notes.add(reasons.name(check) + " was unusual: " + GateReasons.outliers(check) + ".");
      }
    }
    for (Gate.Match match : verdict.gate().matches()) {
      List<String> added = List.copyOf(NewRequests.of(results.measurements(), match));
      if (!added.isEmpty()) {
        notes.add(
            "%s does not know the %s requests, so the rest is judged without them."
                .formatted(match.baseline(), English.list(added)));
      }
    }
    if (verdict.gate().metrics().isEmpty()
        && !verdict.checks().isEmpty()
        && verdict.checks().stream()
            .noneMatch(check -> check.criterion().metric() == Metric.CPU_PER_REQUEST)) {
      notes.add("CPU per request could not be measured, so it is not gated.");
    }
    List<Measurement> discarded = FailureText.discarded(results);
    if (!discarded.isEmpty()) {
      String count = Numbers.count(discarded.size(), "measurement");
      String why = String.join("; ", discarded.getLast().problems());
      notes.add("Discarded: " + count + ", the last because " + why + ".");
    }
    long cold = verdict.coldMeasurements();
    if (cold > 0 && verdict.outcome() != GateVerdict.Outcome.UNDECIDED) {
      notes.add(
          "Left out, as the server had not warmed up: " + Numbers.count(cold, "measurement") + ".");
    }
    long drifting =
        results.measurements().stream().filter(m -> m.valid() && m.has(Kind.DRIFTING)).count();
    if (4 * drifting > results.measurements().size()) {
      notes.add(
          "Latency was still drifting in %s, so it depends on load.duration."
              .formatted(Numbers.count(drifting, "measurement")));
    }
    notes.addAll(results.environment().notes());
    return List.copyOf(notes);
  }
}

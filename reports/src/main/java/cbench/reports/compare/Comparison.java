package cbench.reports.compare;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.compare.Replication.Status;
import cbench.reports.page.Block;
import cbench.reports.page.Document;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.reports.page.Terminal;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Pairing;
import cbench.reports.text.Caveats;
import cbench.reports.text.CellFormat;
import cbench.reports.text.ContrastText;
import cbench.reports.text.Findings;
import cbench.reports.text.ResponseText;
import cbench.reports.text.TableSection;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sets two stored runs side by side. They ran at different times, so rounds are not paired. */
public final class Comparison {
  private record Row(Cell before, Cell after, Metric metric) {
    TableEntry change(Function<Contrast, String> words) {
      if (before.rounds().size() < 2 || after.rounds().size() < 2) {
        return TableEntry.NONE;
      }
      return Contrast.of(
              after.sample(metric, null), before.sample(metric, null), metric.band(), Pairing.NONE)
          .map(words.andThen(TableEntry::of))
          .orElse(TableEntry.NONE);
    }
  }

  private final MeasuredRun first;
  private final MeasuredRun second;
  private final PointMatching matching;

  /** The rows of each table by the first run's point. No table is empty. */
  private final Map<LoadPoint, List<Row>> tables = new LinkedHashMap<>();

  private Comparison(MeasuredRun first, MeasuredRun second) {
    this.first = first;
    this.second = second;
    this.matching = PointMatching.of(first, second);

    matching.points().forEach((point, partner) -> tables.put(point, rows(point, partner)));
    tables.values().removeIf(List::isEmpty);
  }

  public static Comparison of(Results first, Results second) {
    return new Comparison(new MeasuredRun(first), new MeasuredRun(second));
  }

  /** Whether any contender was measured validly at a load point of both runs. */
  public boolean comparable() {
    return !tables.isEmpty();
  }

  /** Returns the claims and rankings that the first run decided, as the second run sees them. */
  List<Replication> replications() {
    var all = new ArrayList<>(Replication.ofClaims(first, second));
    for (LoadPoint point : first.points()) {
      Ranking.at(first, point)
          .flatMap(ranking -> Replication.ofRanking(ranking, second, matching.points().get(point)))
          .ifPresent(all::add);
    }
    return all;
  }

  /** Returns text for the terminal. The names, such as folders, say which run is which. */
  public String text(String firstName, String secondName) {
    var doc = new Document();
    doc.heading(1, checksPrediction() ? "A prediction beside a measurement" : "Two runs compared");
    doc.bullets(
        List.of("first: " + describe(firstName, first), "second: " + describe(secondName, second)));
    List<Replication> replications = replications();
    doc.paragraph(headline(replications));
    doc.addAll(Differences.of(first.results(), second.results()));
    for (var table : tables.entrySet()) {
      LoadPoint point = table.getKey();
      LoadPoint partner = requireNonNull(matching.points().get(point));
      String other = point.equals(partner) ? "" : ", and in the second run " + partner.phrase();
      doc.heading(2, English.capital(first.conditions(point)) + other);
      doc.add(checksPrediction() ? errors(table.getValue()) : table(table.getValue()));
      doc.addAll(responses(table.getValue()));
    }
    doc.section(
        "Findings of the first run",
        replications.stream().map(one -> one.status() + ": " + one.text()).toList());
    doc.section(
        "Notes",
        Stream.concat(notes("First run: ", first), notes("Second run: ", second)).toList());
    return Terminal.render(doc.blocks());
  }

  private String headline(List<Replication> all) {
    if (!comparable()) {
      return "The runs have no contender and load point in common.";
    }
    if (all.isEmpty()) {
      return "The first run decided nothing that could be tested again." + machineRemark();
    }
    Function<Status, Long> count = status -> all.stream().filter(r -> r.status() == status).count();
    String findings = Numbers.count(all.size(), "finding");
    long held = count.apply(Status.HELD);
    long changed = count.apply(Status.CHANGED);
    return "Of %s of the first run, %s held, %s changed and %s stayed undecided in the second.%s"
        .formatted(findings, held, changed, count.apply(Status.UNDECIDED), machineRemark());
  }

  /** Says how the servers' cores differed and what that means for the tables, if they did. */
  private String machineRemark() {
    List<Cell> local = Cell.where(first.cells(), cell -> !first.info(cell).remote());
    if (matching.alike() || local.isEmpty()) {
      return "";
    }
    String text = " " + English.capital(English.list(matching.differences())) + ".";
    if (!local.stream().allMatch(this::absolute)) {
      text +=
          " Where theory gives a limit, the tables therefore compare shares of it and of the CPU.";
    }
    boolean absolute = local.stream().anyMatch(this::absolute);
    return text + (absolute ? " Absolute figures include that difference." : "");
  }

  private List<Row> rows(LoadPoint point, LoadPoint partner) {
    var metrics = new LinkedHashSet<>(PointMatching.metrics(point, matching.alike()));
    metrics.addAll(PointMatching.metrics(point, true));
    var rows = new ArrayList<Row>();
    for (Metric metric : metrics) {
      for (Cell before : first.at(point)) {
        Cell after = second.find(partner, before.contender()).orElse(null);
        boolean meaningful = PointMatching.metrics(point, absolute(before)).contains(metric);
        if (meaningful && after != null && before.has(metric) && after.has(metric)) {
          rows.add(new Row(before, after, metric));
        }
      }
    }
    return rows;
  }

  /** Shares of the limit can stand in for absolute figures only where both runs have a limit. */
  private boolean absolute(Cell cell) {
    String name = cell.contender();
    return matching.alike() || !hasLimit(first, name) || !hasLimit(second, name);
  }

  private static boolean hasLimit(MeasuredRun run, String contender) {
    return run.cells().stream().anyMatch(c -> c.contender().equals(contender) && c.limit() != null);
  }

  private boolean checksPrediction() {
    return first.design().predicted() != second.design().predicted();
  }

  private Block errors(List<Row> rows) {
    Function<Row, Cell> predicted = row -> first.design().predicted() ? row.before : row.after;
    Function<Row, Cell> measured = row -> first.design().predicted() ? row.after : row.before;
    return new TableBuilder<>(rows)
        .labelOnce("", row -> brief(row.metric))
        .label("", row -> row.before.contender())
        .number("predicted", row -> CellFormat.withMargin(predicted.apply(row), row.metric))
        .number("measured", row -> CellFormat.withMargin(measured.apply(row), row.metric))
        .number(
            "error",
            row ->
                PredictionError.of(predicted.apply(row), measured.apply(row), row.metric)
                    .map(
                        error ->
                            TableEntry.of((error > 0 ? "+" : "") + Unit.FRACTION.format(error)))
                    .orElse(TableEntry.NONE))
        .build();
  }

  private static Block table(List<Row> rows) {
    return new TableBuilder<>(rows)
        .labelOnce("", row -> brief(row.metric))
        .label("", row -> row.before.contender())
        .number("first", row -> CellFormat.withMargin(row.before, row.metric))
        .number("second", row -> CellFormat.withMargin(row.after, row.metric))
        .text(
            "change (95%)", row -> row.change(contrast -> ContrastText.text(row.metric, contrast)))
        .text("", row -> row.change(contrast -> ContrastText.word(contrast.direction())))
        .build();
  }

  private List<Block> responses(List<Row> rows) {
    var names = new LinkedHashMap<Cell, TableEntry>();
    for (Row row : rows) {
      if (ResponseText.matter(first, List.of(row.before()))
          || ResponseText.matter(second, List.of(row.after()))) {
        names.put(row.before(), TableEntry.of(row.before().contender() + ", first"));
        names.put(row.after(), TableEntry.of(row.after().contender() + ", second"));
      }
    }
    return ResponseText.table(List.copyOf(names.keySet()), cell -> requireNonNull(names.get(cell)));
  }

  private static String brief(Metric metric) {
    return switch (metric) {
      case THROUGHPUT -> "req/s";
      case SHARE_OF_LIMIT -> "% of limit";
      case RECOVERY -> "recovery s";
      case CPU_PER_REQUEST -> "CPU µs/req";
      default ->
          (metric.isLatency() ? TableSection.brief(metric) : metric.label())
              + " "
              + metric.unit().symbol();
    };
  }

  private Stream<String> notes(String prefix, MeasuredRun run) {
    var unmatched = new LinkedHashSet<>(run.cells());
    for (Row row : tables.values().stream().flatMap(List::stream).toList()) {
      unmatched.remove(row.before);
      unmatched.remove(row.after);
    }
    var notes = new ArrayList<>(Findings.flaws(run));
    notes.addAll(Caveats.of(run));
    if (!unmatched.isEmpty()) {
      String places = English.list(unmatched.stream().map(Cell::description).toList());
      notes.addFirst("There is nothing to set beside " + places + ".");
    }
    return notes.stream().map(note -> prefix + note);
  }

  private static String describe(String name, MeasuredRun run) {
    return name + English.aside(run.title() + ", " + run.results().environment().started());
  }
}

package cbench.reports.compare;

import static java.util.Objects.requireNonNull;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.compare.Replication.Status;
import cbench.reports.output.TerminalSummary;
import cbench.reports.page.Block;
import cbench.reports.page.Block.Bullets;
import cbench.reports.page.Block.Heading;
import cbench.reports.page.Block.Paragraph;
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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two stored runs side by side. Their rounds were taken apart, so they are not paired. */
public final class Comparison {
  private record Row(Cell before, Cell after, Metric metric) {
    Optional<Contrast> contrast() {
      return before.rounds().size() < 2 || after.rounds().size() < 2
          ? Optional.empty()
          : Contrast.of(
              after.sample(metric, null), before.sample(metric, null), metric.band(), Pairing.NONE);
    }
  }

  private final MeasuredRun first;
  private final MeasuredRun second;
  private final PointMatching matching;

  /** The contenders for which theory gives a limit in both runs. */
  private final Set<String> limited;

  /** By the first run's point; none is empty. */
  private final Map<LoadPoint, List<Row>> tables = new LinkedHashMap<>();

  private Comparison(MeasuredRun first, MeasuredRun second) {
    this.first = first;
    this.second = second;
    this.matching = PointMatching.of(first, second);
    this.limited = limited(first);
    limited.retainAll(limited(second));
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

  /** The claims and the rankings that the first run decided, as the second run sees them. */
  List<Replication> replications() {
    Stream<Replication> rankings =
        first.points().stream()
            .flatMap(point -> Ranking.at(first, point).stream())
            .flatMap(
                ranking ->
                    Replication.ofRanking(ranking, second, matching.points().get(ranking.point()))
                        .stream());
    return Stream.concat(Replication.ofClaims(first, second).stream(), rankings).toList();
  }

  /** For the terminal, 100 columns wide. The names say which run is which: their folders, say. */
  public String text(String firstName, String secondName) {
    var blocks = new ArrayList<Block>();
    blocks.add(new Heading(1, "Two runs compared"));
    blocks.add(
        new Bullets(
            List.of(
                "first: " + describe(firstName, first),
                "second: " + describe(secondName, second))));
    List<Replication> replications = replications();
    blocks.add(new Paragraph(headline(replications)));
    blocks.addAll(Differences.of(first.results(), second.results()));
    tables.forEach(
        (point, rows) -> {
          LoadPoint partner = requireNonNull(matching.points().get(point));
          blocks.add(
              new Heading(
                  2,
                  English.capital(first.conditions(point))
                      + (point.equals(partner)
                          ? ""
                          : ", and in the second run " + partner.phrase())));
          blocks.add(table(rows));
          responses(rows).ifPresent(blocks::add);
        });
    if (!replications.isEmpty()) {
      blocks.add(new Heading(2, "Findings of the first run"));
      blocks.add(
          new Bullets(replications.stream().map(one -> one.status() + ": " + one.text()).toList()));
    }
    TerminalSummary.addNotes(blocks, notes());
    return Terminal.render(blocks);
  }

  private String headline(List<Replication> replications) {
    if (!comparable()) {
      return "The runs have no contender and load point in common.";
    }
    Function<Status, Long> count =
        status -> replications.stream().filter(one -> one.status() == status).count();
    return (replications.isEmpty()
            ? "The first run decided nothing that could be tested again."
            : "Of "
                + Numbers.count(replications.size(), "finding")
                + " of the first run, "
                + count.apply(Status.HELD)
                + " held, "
                + count.apply(Status.CHANGED)
                + " changed and "
                + count.apply(Status.UNDECIDED)
                + " stayed undecided in the second.")
        + unlikeness();
  }

  private String unlikeness() {
    List<Cell> local = first.cells().stream().filter(cell -> !first.info(cell).remote()).toList();
    if (matching.alike() || local.isEmpty()) {
      return "";
    }
    return " "
        + English.capital(English.list(matching.differences()))
        + "."
        + (local.stream().anyMatch(cell -> !absolute(cell))
            ? " Where theory gives a limit, the tables therefore compare shares of it and of the CPU."
            : "")
        + (local.stream().anyMatch(this::absolute)
            ? " Absolute figures include that difference."
            : "");
  }

  private List<Row> rows(LoadPoint point, LoadPoint partner) {
    return Stream.of(matching.alike(), true)
        .flatMap(alike -> PointMatching.metrics(point, alike).stream())
        .distinct()
        .flatMap(
            metric ->
                first.at(point).stream()
                    .filter(cell -> PointMatching.metrics(point, absolute(cell)).contains(metric))
                    .flatMap(
                        before ->
                            second
                                .find(partner, before.contender())
                                .map(after -> new Row(before, after, metric))
                                .stream()))
        .filter(
            row ->
                row.before().figure(row.metric(), null) != null
                    && row.after().figure(row.metric(), null) != null)
        .toList();
  }

  /** Shares of the limit can stand in for absolute figures only where both runs have a limit. */
  private boolean absolute(Cell cell) {
    return matching.alike() || !limited.contains(cell.contender());
  }

  private static Set<String> limited(MeasuredRun run) {
    return run.cells().stream()
        .filter(cell -> cell.limit() != null)
        .map(Cell::contender)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static Block table(List<Row> rows) {
    var headed = new HashSet<Metric>();
    return new TableBuilder<>(rows)
        .text("", row -> TableEntry.of(headed.add(row.metric()) ? brief(row.metric()) : ""))
        .text("", row -> TableEntry.of(row.before().contender()))
        .number("first", row -> figure(row.before(), row.metric()))
        .number("second", row -> figure(row.after(), row.metric()))
        .text(
            "change (95%)",
            row ->
                row.contrast()
                    .map(contrast -> TableEntry.of(ContrastText.text(row.metric(), contrast)))
                    .orElse(TableEntry.NONE))
        .text(
            "",
            row ->
                row.contrast()
                    .map(contrast -> TableEntry.of(ContrastText.word(contrast.direction())))
                    .orElse(TableEntry.NONE))
        .build();
  }

  private Optional<Block> responses(List<Row> rows) {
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

  private static TableEntry figure(Cell cell, Metric metric) {
    return metric.isLatency()
        ? CellFormat.figure(cell, metric)
        : CellFormat.withMargin(cell, metric);
  }

  private List<String> notes() {
    Set<Cell> compared =
        tables.values().stream()
            .flatMap(List::stream)
            .flatMap(row -> Stream.of(row.before(), row.after()))
            .collect(Collectors.toSet());
    return Stream.concat(
            notes("First run: ", first, compared), notes("Second run: ", second, compared))
        .toList();
  }

  private static Stream<String> notes(String lead, MeasuredRun run, Set<Cell> compared) {
    var notes = new ArrayList<>(Findings.flaws(run));
    notes.addAll(Caveats.of(run));
    List<String> alone =
        run.cells().stream().filter(cell -> !compared.contains(cell)).map(Cell::place).toList();
    if (!alone.isEmpty()) {
      notes.addFirst("There is nothing to set beside " + English.list(alone) + ".");
    }
    return notes.stream().map(note -> lead + note);
  }

  private static String describe(String name, MeasuredRun run) {
    return name
        + English.aside(
            run.results().design().name() + ", " + run.results().environment().started());
  }
}

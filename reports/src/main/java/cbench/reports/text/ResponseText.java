package cbench.reports.text;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.page.Block;
import cbench.reports.page.English;
import cbench.reports.page.TableBuilder;
import cbench.reports.page.TableEntry;
import cbench.results.Responses;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What servers answered with: the statuses, and the sizes of the bodies. */
public final class ResponseText {
  private static final double FAR_LARGER = 4;

  private record Row(Cell cell, String kind, Responses responses) {}

  private ResponseText() {}

  /** "200 (1,190), 404 (10)". */
  public static String statuses(Responses responses) {
    return new TreeMap<>(responses.statuses())
        .entrySet().stream()
            .map(
                status ->
                    status.getKey() + English.aside(Numbers.plain(status.getValue().doubleValue())))
            .collect(joining(", "));
  }

  /** "2,000", or the mean and the range: "1,900 (0–2,000)". */
  public static String bytes(Responses responses) {
    return Numbers.fixed(responses.meanBytes(), 0)
        + (responses.leastBytes() == responses.mostBytes()
            ? ""
            : English.aside(
                Numbers.plain((double) responses.leastBytes())
                    + "–"
                    + Numbers.plain((double) responses.mostBytes())));
  }

  /** Whether they say more than the counts do: cbench checks its own models' every answer. */
  public static boolean matter(MeasuredRun run, List<Cell> cells) {
    return cells.stream()
        .anyMatch(cell -> run.info(cell).outside() || cell.pooled(null).counts().failed() > 0);
  }

  /**
   * Says where one contender's answers are far smaller than another's. That may be compression or
   * an error page, and only the user can tell which.
   */
  static Optional<String> unlikeSizes(MeasuredRun run) {
    for (LoadPoint point : run.points()) {
      List<Cell> sound =
          run.at(point).stream()
              .filter(cell -> cell.flaw().isEmpty() && run.info(cell).outside())
              .toList();
      for (List<Row> rows :
          rows(sound).stream().collect(groupingBy(Row::kind, TreeMap::new, toList())).values()) {
        Comparator<Row> bySize = Comparator.comparingDouble(row -> row.responses().meanBytes());
        Row least = Collections.min(rows, bySize);
        Row most = Collections.max(rows, bySize);
        if (most.responses().meanBytes() > FAR_LARGER * least.responses().meanBytes()) {
          return Optional.of(
              "The %sanswers of %s have %s bytes and those of %s %s, so check that both do the same work."
                  .formatted(
                      least.kind().isEmpty() ? "" : least.kind() + " ",
                      least.cell().contender(),
                      bytes(least.responses()),
                      most.cell().contender(),
                      bytes(most.responses())));
        }
      }
    }
    return Optional.empty();
  }

  /** A row for each cell and kind of request; empty where no response was recorded. */
  public static Optional<Block> table(List<Cell> cells, Function<Cell, TableEntry> name) {
    List<String> kinds = TableSection.kinds(cells);
    List<Row> rows = rows(cells);
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new TableBuilder<>(rows)
                .text("", row -> name.apply(row.cell()))
                .text(
                    "Request",
                    row -> row.kind().isEmpty() ? TableEntry.NONE : TableEntry.of(row.kind()))
                .text("Status (count)", row -> TableEntry.of(statuses(row.responses())))
                .text("Body, bytes", row -> TableEntry.of(bytes(row.responses())))
                .text("Resent", row -> resent(row, kinds))
                .build());
  }

  private static List<Row> rows(List<Cell> cells) {
    List<String> kinds = TableSection.kinds(cells);
    var rows = new ArrayList<Row>();
    for (String kind : kinds.isEmpty() ? List.of("") : kinds) {
      for (Cell cell : cells) {
        cell.pooled(kind.isEmpty() ? null : kind)
            .responses()
            .ifPresent(responses -> rows.add(new Row(cell, kind, responses)));
      }
    }
    return rows;
  }

  /** Resends are not counted by kind, so they stand in a cell's first row. */
  private static TableEntry resent(Row row, List<String> kinds) {
    long resent =
        row.cell().rounds().stream()
            .flatMap(m -> Stream.ofNullable(m.harness().resent()))
            .mapToLong(count -> count)
            .sum();
    return resent == 0 || kinds.indexOf(row.kind()) > 0
        ? TableEntry.NONE
        : TableEntry.of(Numbers.plain((double) resent));
  }
}

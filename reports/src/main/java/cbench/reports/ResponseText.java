package cbench.reports;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import cbench.reports.page.Block;
import cbench.reports.page.Entry;
import cbench.reports.page.TableBuilder;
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
final class ResponseText {
  private static final double FAR_LARGER = 4;

  private record Row(Cell cell, String kind, Responses responses) {}

  private ResponseText() {}

  /** "200 (1,190), 404 (10)". */
  static String statuses(Responses responses) {
    return new TreeMap<>(responses.statuses())
        .entrySet().stream()
            .map(
                status ->
                    status.getKey() + Words.aside(Numbers.plain(status.getValue().doubleValue())))
            .collect(joining(", "));
  }

  /** "2,000", or the mean and the range: "1,900 (0–2,000)". */
  static String bytes(Responses responses) {
    return Numbers.fixed(responses.meanBytes(), 0)
        + (responses.leastBytes() == responses.mostBytes()
            ? ""
            : Words.aside(
                Numbers.plain((double) responses.leastBytes())
                    + "–"
                    + Numbers.plain((double) responses.mostBytes())));
  }

  /** Whether they say more than the counts do: cbench checks its own models' every answer. */
  static boolean matter(Grid grid, List<Cell> cells) {
    return cells.stream()
        .anyMatch(cell -> grid.entrant(cell).outside() || cell.pooled(null).counts().failed() > 0);
  }

  /**
   * Says where one contender's answers are far smaller than another's. That may be compression or
   * an error page, and only the user can tell which.
   */
  static Optional<String> unlikeSizes(Grid grid) {
    for (Point point : grid.points()) {
      List<Cell> sound =
          grid.at(point).stream()
              .filter(cell -> cell.flaw().isEmpty() && grid.entrant(cell).outside())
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
  static Optional<Block> table(List<Cell> cells, Function<Cell, Entry> name) {
    List<String> kinds = Section.kinds(cells);
    List<Row> rows = rows(cells);
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new TableBuilder<>(rows)
                .text("", row -> name.apply(row.cell()))
                .text("Request", row -> row.kind().isEmpty() ? Entry.NONE : Entry.of(row.kind()))
                .text("Status (count)", row -> Entry.of(statuses(row.responses())))
                .text("Body, bytes", row -> Entry.of(bytes(row.responses())))
                .text("Resent", row -> resent(row, kinds))
                .build());
  }

  private static List<Row> rows(List<Cell> cells) {
    List<String> kinds = Section.kinds(cells);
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
  private static Entry resent(Row row, List<String> kinds) {
    long resent =
        row.cell().rounds().stream()
            .flatMap(m -> Stream.ofNullable(m.harness().resent()))
            .mapToLong(count -> count)
            .sum();
    return resent == 0 || kinds.indexOf(row.kind()) > 0
        ? Entry.NONE
        : Entry.of(Numbers.plain((double) resent));
  }
}

package cbench.reports;

import static java.util.stream.Collectors.joining;

import cbench.reports.data.Responses;
import cbench.reports.page.Block;
import cbench.reports.page.Entry;
import cbench.reports.page.Numbers;
import cbench.reports.page.TableBuilder;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What servers answered with: the statuses, and the sizes of the bodies. */
final class ResponseText {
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

  /** A row for each cell and kind of request; empty where no response was recorded. */
  static Optional<Block> table(List<Cell> cells, Function<Cell, Entry> name) {
    List<String> kinds = Section.kinds(cells);
    List<Row> rows =
        (kinds.isEmpty() ? Stream.of("") : kinds.stream())
            .flatMap(
                kind ->
                    cells.stream()
                        .flatMap(
                            cell ->
                                cell.pooled(kind.isEmpty() ? null : kind).responses().stream()
                                    .map(responses -> new Row(cell, kind, responses))))
            .toList();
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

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

/** Describes what servers answered with: the statuses, and the sizes of the bodies. */
public final class ResponseText {
  private static final double FAR_LARGER = 4;

  /** The kind is empty if the cells have only one kind of request. */
  private record Row(Cell cell, String kind, Responses responses) {}

  private ResponseText() {}

  /** Lists the statuses with their counts, as in "200 (1,190), 404 (10)". */
  public static String statuses(Responses responses) {
    return new TreeMap<>(responses.statuses())
        .entrySet().stream()
            .map(e -> e.getKey() + English.aside(Numbers.plain(e.getValue().doubleValue())))
            .collect(joining(", "));
  }

  /** Returns the mean size, with the range if sizes differ: "1,900 (0–2,000)". */
  public static String bytes(Responses responses) {
    double least = (double) responses.leastBytes();
    double most = (double) responses.mostBytes();
    String range = least == most ? "" : Numbers.plain(least) + "–" + Numbers.plain(most);
    return Numbers.fixed(responses.meanBytes(), 0) + English.aside(range);
  }

  /** Whether the responses are worth showing. A model's are not, unless some of them failed. */
  public static boolean matter(MeasuredRun run, List<Cell> cells) {
    return cells.stream().anyMatch(cell -> run.info(cell).outside() || cell.counts().failed() > 0);
  }

  /**
   * Says where one contender's answers are far smaller than another's. That may be compression or
   * an error page, and only the user can tell which.
   */
  static Optional<String> unlikeSizes(MeasuredRun run) {
    Comparator<Row> bySize = Comparator.comparingDouble(row -> row.responses().meanBytes());
    for (LoadPoint point : run.points()) {
      var sound =
          Cell.where(run.at(point), cell -> cell.flaw().isEmpty() && run.info(cell).outside());
      var byKind = rows(sound).stream().collect(groupingBy(Row::kind, TreeMap::new, toList()));
      for (List<Row> rows : byKind.values()) {
        Row least = Collections.min(rows, bySize);
        Row most = Collections.max(rows, bySize);
        if (most.responses().meanBytes() > FAR_LARGER * least.responses().meanBytes()) {
          String answers = least.kind().isEmpty() ? "answers" : least.kind() + " answers";
          String small = least.cell().contender() + " have " + bytes(least.responses()) + " bytes";
          String large = most.cell().contender() + " " + bytes(most.responses());
          return Optional.of(
              "The %s of %s and those of %s, so check that both do the same work."
                  .formatted(answers, small, large));
        }
      }
    }
    return Optional.empty();
  }

  /** Returns a table by cell and kind of request, or no block if no response was recorded. */
  public static List<Block> table(List<Cell> cells, Function<Cell, TableEntry> name) {
    List<String> kinds = TableSection.kinds(cells);
    List<Row> rows = rows(cells);
    var table =
        new TableBuilder<>(rows)
            .text("", row -> name.apply(row.cell()))
            .text("Request", row -> TableEntry.orNone(row.kind()))
            .label("Status (count)", row -> statuses(row.responses()))
            .label("Body, bytes", row -> bytes(row.responses()))
            .text("Resent", row -> resent(row, kinds));
    return rows.isEmpty() ? List.of() : List.of(table.build());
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
    Stream<Long> counts =
        row.cell().rounds().stream().flatMap(m -> Stream.ofNullable(m.harness().resent()));
    double resent = counts.mapToDouble(Long::doubleValue).sum();
    boolean shown = resent > 0 && kinds.indexOf(row.kind()) <= 0;
    return shown ? TableEntry.of(Numbers.plain(resent)) : TableEntry.NONE;
  }
}

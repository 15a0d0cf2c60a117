package cbench.reports;

import cbench.reports.Metric.Better;
import cbench.reports.data.Claim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The few rankings that say most about a run, as sentences. */
final class Findings {
  private static final int MOST = 2;

  private Findings() {}

  /** The main claim's own ranking, then those under the heaviest and the lightest load. */
  static List<Ranking> rankings(Grid grid) {
    var rankings = new ArrayList<Ranking>();
    List<Claim> claims = grid.results().design().claims();
    if (!claims.isEmpty()) {
      Claim main = claims.getFirst();
      Metric.named(main.metric())
          .filter(metric -> metric.better() != Better.NEITHER)
          .flatMap(
              metric ->
                  Ranking.of(grid, Point.of(main.subject()), metric, main.subject().request()))
          .ifPresent(rankings::add);
    }
    List<Point> loaded = byWeight(grid);
    if (!loaded.isEmpty()) {
      Ranking.at(grid, loaded.getLast()).ifPresent(rankings::add);
      loaded.stream()
          .filter(point -> !point.atRest())
          .findFirst()
          .flatMap(point -> Ranking.at(grid, point))
          .ifPresent(rankings::add);
    }
    return rankings.stream().distinct().limit(MOST).toList();
  }

  static List<String> sentences(Grid grid) {
    List<Point> points = byWeight(grid);
    if (points.isEmpty()) {
      return List.of("Nothing was measured validly.");
    }
    List<Ranking> rankings = rankings(grid);
    Stream<Cell> claimed =
        grid.results().design().claims().stream()
            .limit(1)
            .flatMap(claim -> claim.sides().stream())
            .flatMap(side -> grid.find(side).stream());
    return rankings.isEmpty()
        ? Stream.concat(claimed, grid.at(points.getLast()).stream())
            .distinct()
            .limit(MOST)
            .map(Findings::alone)
            .toList()
        : rankings.stream().map(Ranking::sentence).toList();
  }

  /** The points from rest, through the rates, to the most users. */
  static List<Point> byWeight(Grid grid) {
    return grid.points().stream()
        .sorted(
            Comparator.comparing(Point::closed)
                .thenComparingDouble(
                    point ->
                        Objects.requireNonNullElse(
                            grid.at(point).getFirst().rate(), point.amount())))
        .toList();
  }

  private static String alone(Cell cell) {
    var parts = new ArrayList<String>();
    for (Metric metric :
        cell.point().atRest()
            ? List.of(Metric.OVERHEAD, Metric.MEMORY)
            : List.of(Metric.THROUGHPUT, Metric.SHARE_OF_LIMIT, Metric.P50)) {
      if (cell.figure(metric, null) != null) {
        parts.add(metric.label() + " " + cell.text(metric, null));
      }
    }
    return Words.capital(cell.point().phrase())
        + ", "
        + cell.contender()
        + " measured "
        + (parts.isEmpty() ? "nothing" : Words.list(parts))
        + ".";
  }
}

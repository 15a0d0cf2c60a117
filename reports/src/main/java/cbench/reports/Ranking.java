package cbench.reports;

import static java.util.Objects.requireNonNull;

import cbench.reports.Metric.Better;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Contrast.Outcome;
import cbench.reports.stats.Contrast.Pairing;
import cbench.reports.stats.Interval;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The contenders at one point in the order of one metric, each set against the leader.
 *
 * @param cells best first; only those that have the figure, at least two
 */
record Ranking(Point point, Metric metric, @Nullable String request, List<Cell> cells) {
  /** An open loop is overloaded where fewer of its requests than this are served in time. */
  private static final double KEEPING_UP = 0.95;

  /** By the metric that tells contenders apart at such a point. */
  static Optional<Ranking> at(Grid grid, Point point) {
    Metric metric;
    if (point.atRest()) {
      metric = Metric.OVERHEAD;
    } else {
      metric =
          point.closed() || grid.at(point).stream().anyMatch(Ranking::overloaded)
              ? Metric.THROUGHPUT
              : Metric.P50;
    }
    return of(grid, point, metric, null);
  }

  static Optional<Ranking> of(Grid grid, Point point, Metric metric, @Nullable String request) {
    double sign = metric.better() == Better.HIGHER ? -1 : 1;
    List<Cell> cells =
        grid.at(point).stream()
            .filter(
                cell ->
                    !cell.sample(metric, request).isEmpty() && cell.figure(metric, request) != null)
            .sorted(
                Comparator.comparingDouble(
                    cell -> sign * requireNonNull(cell.figure(metric, request))))
            .toList();
    return cells.size() < 2
        ? Optional.empty()
        : Optional.of(new Ranking(point, metric, request, cells));
  }

  private static boolean overloaded(Cell cell) {
    double served =
        cell.rounds().stream()
            .mapToDouble(m -> Objects.requireNonNullElse(m.throughputRps(), 0.0) * m.durationS())
            .sum();
    return served
        < KEEPING_UP * cell.rounds().stream().mapToLong(m -> m.requests().scheduled()).sum();
  }

  Cell leader() {
    return cells.getFirst();
  }

  List<Cell> others() {
    return cells.subList(1, cells.size());
  }

  /** Whether there are rounds enough for any verdict. */
  boolean judged() {
    return leader().rounds().size() > 1
        && others().stream().anyMatch(cell -> cell.rounds().size() > 1);
  }

  Optional<Contrast> contrast(Cell cell, Cell reference) {
    return Contrast.of(
        cell.sample(metric, request),
        reference.sample(metric, request),
        metric.band(),
        Pairing.BY_ROUND);
  }

  Outcome outcome(Cell cell) {
    return contrast(cell, leader()).map(Contrast::outcome).orElse(Outcome.TOO_CLOSE);
  }

  String subject() {
    return metric.label() + (request == null ? "" : " of " + request + " requests");
  }

  /** The whole ranking in one or two sentences. */
  String sentence() {
    String opening = Words.capital(point.phrase()) + ", ";
    if (!judged()) {
      return opening
          + subject()
          + " ran from "
          + figure(leader())
          + " ("
          + leader().contender()
          + ") to "
          + figure(cells.getLast())
          + " ("
          + cells.getLast().contender()
          + "); one round gives no ranking.";
    }
    List<String> tied = new ArrayList<>(List.of(leader().contender()));
    tied.addAll(names(Outcome.TIE));
    String extreme =
        (metric.better() == Better.HIGHER ? "the highest " : "the lowest ") + subject();
    var clauses = new ArrayList<String>();
    if (tied.size() == cells.size()) {
      clauses.add(
          (cells.size() == 2 ? Words.list(tied) : "all " + cells.size() + " contenders")
              + " tie on "
              + subject()
              + ", at about "
              + figure(leader()));
    } else if (tied.size() > 1) {
      clauses.add(Words.list(tied) + " tie for " + extreme + ", about " + figure(leader()));
    } else {
      clauses.add(
          leader().contender()
              + (names(Outcome.TOO_CLOSE).isEmpty() ? " has " : " measured ")
              + extreme
              + ", "
              + figure(leader()));
    }
    List<String> close = names(Outcome.TOO_CLOSE);
    if (!close.isEmpty()) {
      clauses.add("the gap to " + Words.list(close) + " is too close to call");
    }
    List<Cell> apart =
        others().stream()
            .filter(cell -> outcome(cell) == Outcome.HIGHER || outcome(cell) == Outcome.LOWER)
            .toList();
    if (!apart.isEmpty()) {
      Cell last = apart.getLast();
      clauses.add(
          last.contender()
              + " has "
              + figure(last)
              + ", "
              + gap(metric, contrast(last, leader()).orElseThrow())
              + (apart.size() == 1
                  ? ""
                  : ", the furthest of " + apart.size() + " that clearly differ"));
    }
    return opening + String.join("; ", clauses) + ".";
  }

  /** "2.01× (1.99–2.03)", or "+49.2 points (48.1–50.3)". */
  static String gap(Metric metric, Contrast contrast) {
    boolean points = metric.unit() == Unit.PERCENT;
    Unit unit = contrast.ratio() ? Unit.RATIO : points ? Unit.POINTS : metric.unit();
    Interval gap = contrast.gap();
    boolean open =
        gap.high() == Double.POSITIVE_INFINITY
            && gap.low() <= (contrast.ratio() ? 0 : Double.NEGATIVE_INFINITY);
    return (!contrast.ratio() && gap.value() > 0 ? "+" : "")
        + unit.format(gap.value())
        + (open ? "" : Words.aside(unit.range(gap)));
  }

  private List<String> names(Outcome outcome) {
    return others().stream().filter(cell -> outcome(cell) == outcome).map(Cell::contender).toList();
  }

  private String figure(Cell cell) {
    return cell.mark(metric, request)
        + metric.unit().format(requireNonNull(cell.figure(metric, request)));
  }
}

package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.advice.SweepAxis;
import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.page.English;
import cbench.results.Claim;
import cbench.results.ContenderInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Cells that differ in one variable or swept option, and in nothing else but a load tied to it.
 *
 * @param variable whether the name is that of a variable, and not of an option
 * @param conditions what the cells share, in words
 */
record Sweep(
    String name, boolean variable, String conditions, SweepAxis values, List<Series> series) {
  private static final int MOST_SWEEPS = 3;

  /** A contender's cells along a variable, or a family's along an option, with their values. */
  record Series(String label, Map<Cell, String> cells) {}

  /** Returns a few sweeps through the main load point. The main claim's come first. */
  static List<Sweep> mostRelevant(ChartFocus focus) {
    Stream<Sweep> variables =
        focus.point().variables().keySet().stream().sorted().map(name -> ofVariable(focus, name));
    Stream<Sweep> options =
        focus.run().results().design().contenders().stream()
            .flatMap(info -> info.swept().keySet().stream().sorted())
            .distinct()
            .map(name -> ofOption(focus, name))
            .filter(sweep -> sweep.values().numeric() && sweep.size() > 2);
    return Stream.concat(variables, options)
        .filter(sweep -> sweep.size() > 1)
        .sorted(Comparator.comparingInt(sweep -> -sweep.claimedValues(focus)))
        .limit(MOST_SWEEPS)
        .toList();
  }

  int size() {
    return values.positions().size();
  }

  List<Cell> cells() {
    return series.stream().flatMap(one -> one.cells().keySet().stream()).toList();
  }

  /** Counts the values of this sweep that the main claim names: 2 if its sides differ in it. */
  int claimedValues(ChartFocus focus) {
    Claim claim = focus.claim();
    MeasuredRun run = focus.run();
    Stream<Claim.Selector> sides = claim == null ? Stream.empty() : claim.sides().stream();
    Stream<Map<String, String>> settings =
        variable
            ? sides.map(Claim.Selector::variables)
            : sides.flatMap(side -> run.find(side).stream()).map(cell -> run.info(cell).swept());
    return (int) settings.map(one -> one.get(name)).filter(Objects::nonNull).distinct().count();
  }

  private static Sweep ofVariable(ChartFocus focus, String name) {
    LoadPoint main = focus.point();
    SequencedMap<String, LoadPoint> points = pointByValue(focus, name);
    var series = new ArrayList<Series>();
    for (String contender : focus.contenders()) {
      var cells = new LinkedHashMap<Cell, String>();
      points.forEach(
          (value, at) -> focus.run().find(at, contender).ifPresent(cell -> cells.put(cell, value)));
      series.add(new Series(contender, cells));
    }
    Map<String, String> others = English.without(main.variables(), name);
    String first = points.firstEntry().getValue().loadLabel();
    String last = points.lastEntry().getValue().loadLabel();
    String loads =
        main.steady() ? "as the load goes from " + first + " to " + last : "through the phases";
    String conditions =
        points.values().stream().allMatch(point -> point.load().equals(main.load()))
            ? focus.run().conditions(new LoadPoint(others, main.load()))
            : loads + English.aside(English.settings(others));
    SweepAxis values = SweepAxis.of(name, List.copyOf(points.keySet()));
    return new Sweep(name, true, conditions, values, series);
  }

  /** For each value of a variable, finds the load point that corresponds to the main one. */
  private static SequencedMap<String, LoadPoint> pointByValue(ChartFocus focus, String name) {
    LoadPoint main = focus.point();
    Map<String, String> others = English.without(main.variables(), name);
    var byValue = new LinkedHashMap<String, List<LoadPoint>>();
    for (LoadPoint point : focus.run().points()) {
      String value = point.variables().get(name);
      boolean sameOthers = English.without(point.variables(), name).equals(others);
      if (value != null && point.rank() == main.rank() && sameOthers) {
        byValue.computeIfAbsent(value, _ -> new ArrayList<>()).add(point);
      }
    }
    // A load written as ${n} differs with the variable, but keeps its place in the list.
    Predicate<LoadPoint> sameLoad = point -> point.load().equals(main.load());
    boolean tied =
        byValue.values().stream().anyMatch(points -> points.stream().noneMatch(sameLoad));
    List<LoadPoint> own = requireNonNull(byValue.get(main.variables().get(name)));
    var chosen = new LinkedHashMap<String, LoadPoint>();
    byValue.forEach(
        (value, points) -> {
          if (tied && points.size() == own.size()) {
            chosen.put(value, points.get(own.indexOf(main)));
          } else {
            points.stream().filter(sameLoad).forEach(point -> chosen.put(value, point));
          }
        });
    return chosen;
  }

  private static Sweep ofOption(ChartFocus focus, String name) {
    var series = new LinkedHashMap<String, Series>();
    var values = new LinkedHashSet<String>();
    for (Cell cell : focus.run().at(focus.point())) {
      ContenderInfo info = focus.run().info(cell);
      String value = info.swept().get(name);
      if (value != null) {
        String others = English.settings(English.without(info.swept(), name));
        String label = info.family() + English.aside(others);
        Series family =
            series.computeIfAbsent(label, _ -> new Series(label, new LinkedHashMap<>()));
        family.cells().put(cell, value);
        values.add(value);
      }
    }
    String conditions = focus.run().conditions(focus.point());
    SweepAxis axis = SweepAxis.of(name, List.copyOf(values));
    return new Sweep(name, false, conditions, axis, List.copyOf(series.values()));
  }
}

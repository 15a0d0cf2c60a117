package cbench.reports.figures;

import static java.util.Objects.requireNonNull;

import cbench.reports.advice.SweepAxis;
import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.page.English;
import cbench.results.ContenderInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Cells that differ in one variable or swept option, and in nothing else but a load tied to it.
 *
 * @param conditions what they share, in words
 */
record Sweep(
    String name, boolean variable, String conditions, SweepAxis values, List<Series> series) {

  /** One curve: a contender over a variable, or a family over an option. */
  record Series(String label, String contender, Map<Cell, String> cells) {}

  /** Those that pass through the point in focus: variables first. */
  static List<Sweep> all(ChartFocus focus) {
    Stream<Sweep> variables =
        new TreeSet<>(focus.point().variables().keySet())
            .stream().map(name -> ofVariable(focus, name));
    Stream<Sweep> options =
        focus.run().results().design().contenders().stream()
            .flatMap(info -> info.swept().keySet().stream().sorted())
            .distinct()
            .map(name -> ofOption(focus, name))
            .filter(sweep -> sweep.values().numeric() && sweep.size() > 2);
    return Stream.concat(variables, options).filter(sweep -> sweep.size() > 1).toList();
  }

  int size() {
    return values.positions().size();
  }

  List<Cell> cells() {
    return series.stream().flatMap(one -> one.cells().keySet().stream()).toList();
  }

  private static Sweep ofVariable(ChartFocus focus, String name) {
    LoadPoint anchor = focus.point();
    Map<String, String> others = English.without(anchor.variables(), name);
    var byValue = new LinkedHashMap<String, List<LoadPoint>>();
    for (LoadPoint point : focus.run().points()) {
      String value = point.variables().get(name);
      if (value != null
          && point.rank() == anchor.rank()
          && English.without(point.variables(), name).equals(others)) {
        byValue.computeIfAbsent(value, _ -> new ArrayList<>()).add(point);
      }
    }
    // A load written as ${n} differs with the variable, but keeps its place in the list.
    List<LoadPoint> own = requireNonNull(byValue.get(anchor.variables().get(name)));
    boolean fixed =
        byValue.values().stream()
            .allMatch(
                points -> points.stream().anyMatch(point -> point.load().equals(anchor.load())));
    var chosen = new LinkedHashMap<String, LoadPoint>();
    byValue.forEach(
        (value, points) -> {
          if (!fixed && points.size() == own.size()) {
            chosen.put(value, points.get(own.indexOf(anchor)));
          } else {
            points.stream()
                .filter(point -> point.load().equals(anchor.load()))
                .forEach(point -> chosen.put(value, point));
          }
        });
    List<Series> series =
        focus.contenders().stream()
            .map(
                contender -> {
                  var cells = new LinkedHashMap<Cell, String>();
                  chosen.forEach(
                      (value, point) ->
                          focus
                              .run()
                              .find(point, contender)
                              .ifPresent(cell -> cells.put(cell, value)));
                  return new Series(contender, contender, cells);
                })
            .toList();
    String conditions =
        chosen.values().stream().allMatch(point -> point.load().equals(anchor.load()))
            ? focus.run().conditions(new LoadPoint(others, anchor.load()))
            : !anchor.steady()
                ? "through the phases" + English.aside(English.settings(others))
                : "as the load goes from "
                    + chosen.firstEntry().getValue().loadLabel()
                    + " to "
                    + chosen.lastEntry().getValue().loadLabel()
                    + English.aside(English.settings(others));
    return new Sweep(
        name, true, conditions, SweepAxis.of(name, List.copyOf(chosen.keySet())), series);
  }

  private static Sweep ofOption(ChartFocus focus, String name) {
    var series = new LinkedHashMap<String, Series>();
    var values = new LinkedHashSet<String>();
    for (Cell cell : focus.run().at(focus.point())) {
      ContenderInfo info = focus.run().info(cell);
      String value = info.swept().get(name);
      if (value != null) {
        String label =
            info.family() + English.aside(English.settings(English.without(info.swept(), name)));
        series
            .computeIfAbsent(label, _ -> new Series(label, cell.contender(), new LinkedHashMap<>()))
            .cells()
            .put(cell, value);
        values.add(value);
      }
    }
    return new Sweep(
        name,
        false,
        focus.run().conditions(focus.point()),
        SweepAxis.of(name, List.copyOf(values)),
        List.copyOf(series.values()));
  }
}

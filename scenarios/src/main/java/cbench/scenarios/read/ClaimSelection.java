package cbench.scenarios.read;

import cbench.results.metrics.Metric;
import cbench.scenarios.Contender;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.expand.QuantitySpelling;
import cbench.scenarios.expand.Variables;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Suggestions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the one cell that an expectation's {@code contender} and {@code at} describe. */
public final class ClaimSelection {
  /** The load points that have no value, and so go by their name. */
  public static final List<String> NAMED_POINTS = List.of("phases", "capacity");

  private final EnvironmentVariables environment;
  private List<MeasurementSpec> cells;

  /** Starts with the cells that agree with what {@code selector} states. */
  ClaimSelection(MeasurementIndex all, Mapping selector, EnvironmentVariables environment) {
    this.environment = environment;
    List<String> keys =
        Stream.concat(Variables.POINT_KEYS.stream(), all.settings().stream()).toList();
    Mapping at = spelledOut(selector.get("at")).fields(keys);
    Scalar name = selector.get("contender").text();
    cells = selector.has("contender") ? all.of(name) : all.all();
    at.entries().forEach((key, value) -> require(key, value.text()));
    // A contender may have the name of a family: reactor, beside a sweep of reactor's loops.
    String own = name.value();
    prefer(cell -> cell.contender().name().equalsIgnoreCase(own));
  }

  /** Keeps the cells that have {@code metric}, which the claim names at {@code place}. */
  ClaimSelection having(Metric metric, Node place) {
    if (metric.requirements().contains(Metric.Requirement.CAPACITY_SEARCH)) {
      keep(
          MeasurementSpec::isSearch,
          place,
          metric.key() + " needs 'capacity', and no other load point in 'at'");
    }
    if (metric.requirements().contains(Metric.Requirement.BURST_OR_STALL)) {
      keep(
          MeasurementSpec::hasBurstOrStall,
          place,
          metric.key() + " needs a load point with 'phases' or a 'stall'");
    }
    return this;
  }

  /** Keeps the cells with these values, if there are any. */
  ClaimSelection preferring(Map<String, String> variables) {
    variables.forEach(
        (name, value) -> prefer(c -> value.equals(c.variant().variables().get(name))));
    return this;
  }

  /** Settles what is still open in favour of {@code subject}. */
  ClaimSelection inheriting(MeasurementSpec subject) {
    Contender contender = subject.contender();
    preferring(subject.variant().variables());
    prefer(cell -> cell.contender().family().equals(contender.family()));
    contender
        .swept()
        .forEach((name, value) -> prefer(c -> value.equals(c.contender().swept().get(name))));
    prefer(cell -> cell.loadLabel().equals(subject.loadLabel()));
    return this;
  }

  /** The capacity search is meant only where it is named, or nothing else is left. */
  MeasurementSpec only(Node selector) {
    prefer(cell -> !cell.isSearch());
    refuseSeveral(selector, "'contender'", cell -> cell.contender().name());
    for (String name : cells.getFirst().variant().variables().keySet()) {
      refuseSeveral(selector, "'" + name + "' under 'at'", cell -> valueOf(name, cell));
    }
    refuseSeveral(selector, "a load point under 'at'", cell -> cell.loadLabel());
    return cells.getFirst();
  }

  /** {@code at: phases} is short for <code>at: {phases: true}</code>. */
  private static Node spelledOut(Node at) {
    if (at instanceof Scalar name && !name.isBlank()) {
      String key = name.choice("load point without a value", NAMED_POINTS);
      return new Mapping(at.place(), Map.of(key, new Scalar(at.place(), "true")));
    }
    return at;
  }

  private static String loadLabel(String key, Scalar value) {
    if (!NAMED_POINTS.contains(key)) {
      return LoadReader.label(LoadReader.point(key, value, 1));
    }
    value.choice("value", List.of("true"));
    return key;
  }

  private void keep(Predicate<MeasurementSpec> test, Node place, String otherwise) {
    cells = matching(test);
    if (cells.isEmpty()) {
      throw place.error(otherwise);
    }
  }

  private String list(Set<String> values) {
    return environment.hide(Suggestions.list(values));
  }

  private void require(String key, Scalar value) {
    List<MeasurementSpec> equal;
    if (Variables.POINT_KEYS.contains(key)) {
      String wanted = loadLabel(key, value);
      equal = matching(cell -> cell.loadLabel().equals(wanted));
    } else {
      String wanted = QuantitySpelling.identity(value.value());
      Set<String> spellings = distinct(cell -> valueOf(key, cell));
      spellings.removeIf(each -> each.isEmpty() || !QuantitySpelling.identity(each).equals(wanted));
      equal = matching(cell -> spellings.contains(valueOf(key, cell)));
    }
    if (equal.isEmpty()) {
      throw notMeasured(key, value);
    }
    cells = equal;
  }

  private ScenarioException notMeasured(String key, Scalar value) {
    Set<String> present =
        distinct(
            cell -> Variables.POINT_KEYS.contains(key) ? cell.loadLabel() : valueOf(key, cell));
    present.remove("");
    return value.error(
        (NAMED_POINTS.contains(key) ? "'" + key + "'" : value.shown())
            + " is not measured here"
            + (present.isEmpty() ? "" : "; valid: " + list(present)));
  }

  /** A variable's value, or else an option's; empty if the cell has neither. */
  private static String valueOf(String key, MeasurementSpec cell) {
    return cell.variant()
        .variables()
        .getOrDefault(key, cell.contender().options().getOrDefault(key, ""));
  }

  private void prefer(Predicate<MeasurementSpec> test) {
    List<MeasurementSpec> preferred = matching(test);
    cells = preferred.isEmpty() ? cells : preferred;
  }

  private List<MeasurementSpec> matching(Predicate<MeasurementSpec> test) {
    return cells.stream().filter(test).toList();
  }

  private void refuseSeveral(Node selector, String what, Function<MeasurementSpec, String> read) {
    Set<String> values = distinct(read);
    if (values.size() > 1) {
      throw selector.error("several measurements match; give " + what + ": " + list(values));
    }
  }

  private Set<String> distinct(Function<MeasurementSpec, String> read) {
    var values = new LinkedHashSet<String>();
    cells.forEach(cell -> values.add(read.apply(cell)));
    return values;
  }
}

package cbench.scenarios.read;

import static cbench.scenarios.keys.ScenarioKeys.NAMED_POINTS;
import static cbench.scenarios.keys.ScenarioKeys.POINTS;

import cbench.results.metrics.Metric;
import cbench.scenarios.Contender;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.expand.QuantitySpelling;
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

/** Finds the one cell that a claim's {@code contender} and {@code at} describe. */
final class ClaimSelection {
  private final EnvironmentVariables environment;
  private List<CellSpec> cells;

  /** Starts with the cells that agree with what {@code selector} states. */
  ClaimSelection(CellIndex all, Mapping selector, EnvironmentVariables environment) {
    this.environment = environment;
    List<String> keys = Stream.concat(POINTS.stream(), all.settings().stream()).toList();
    Mapping at = spelledOut(selector.get("at")).mapping(keys);
    Scalar name = selector.get("contender").scalar();
    cells = selector.has("contender") ? all.of(name) : all.all();
    at.entries().forEach((key, value) -> require(key, value.scalar()));
    // A contender may have the name of a family: reactor, beside a sweep of reactor's loops.
    String own = name.value();
    prefer(cell -> cell.contender().name().equalsIgnoreCase(own));
  }

  /** Keeps the cells that have {@code metric}, which the claim names at {@code node}. */
  ClaimSelection having(Metric metric, Node node) {
    if (metric.needs(Metric.Requirement.CAPACITY_SEARCH)) {
      cells = matching(CellSpec::isSearch);
      node.refuseIf(
          cells.isEmpty(), metric.key() + " needs 'capacity', and no other load point in 'at'");
    }
    if (metric.needs(Metric.Requirement.BURST_OR_STALL)) {
      cells = matching(CellSpec::hasBurstOrStall);
      node.refuseIf(
          cells.isEmpty(), metric.key() + " needs a load point with 'phases' or a 'stall'");
    }
    return this;
  }

  /** Keeps the cells with these values, if there are any. */
  ClaimSelection preferring(Map<String, String> variables) {
    variables.forEach(
        (name, value) -> prefer(c -> value.equals(c.variant().variables().get(name))));
    return this;
  }

  /** Prefers the cells that agree with {@code subject} on whatever the selector leaves open. */
  ClaimSelection inheriting(CellSpec subject) {
    Contender contender = subject.contender();
    preferring(subject.variant().variables());
    prefer(cell -> cell.contender().family().equals(contender.family()));
    contender.swept().forEach((key, v) -> prefer(c -> v.equals(c.contender().swept().get(key))));
    prefer(cell -> cell.loadLabel().equals(subject.loadLabel()));
    return this;
  }

  /** Returns the one cell that is left. The capacity search is chosen only if no other cell is. */
  CellSpec single(Node selector) {
    prefer(cell -> !cell.isSearch());
    refuseSeveral(selector, "'contender'", cell -> cell.contender().name());
    for (String name : cells.getFirst().variant().variables().keySet()) {
      refuseSeveral(selector, "'" + name + "' under 'at'", cell -> valueOf(name, cell));
    }
    refuseSeveral(selector, "a load point under 'at'", CellSpec::loadLabel);
    return cells.getFirst();
  }

  /** {@code at: phases} is short for <code>at: {phases: true}</code>. */
  private static Node spelledOut(Node at) {
    if (at instanceof Scalar name && !name.isBlank()) {
      String key = name.choice("load point without a value", NAMED_POINTS);
      return Mapping.of(key, new Scalar(at.location(), "true"));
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

  private String list(Set<String> values) {
    return environment.hide(Suggestions.list(values));
  }

  private void require(String key, Scalar value) {
    List<CellSpec> equal;
    if (POINTS.contains(key)) {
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
    Set<String> present = distinct(c -> POINTS.contains(key) ? c.loadLabel() : valueOf(key, c));
    present.remove("");
    String asked = NAMED_POINTS.contains(key) ? "'" + key + "'" : value.shown();
    String valid = present.isEmpty() ? "" : "; valid: " + list(present);
    return value.error(asked + " is not measured here" + valid);
  }

  /** Returns the value of a variable, or else of an option, or an empty text for neither. */
  private static String valueOf(String key, CellSpec cell) {
    String option = cell.contender().options().getOrDefault(key, "");
    return cell.variant().variables().getOrDefault(key, option);
  }

  private void prefer(Predicate<CellSpec> test) {
    List<CellSpec> preferred = matching(test);
    cells = preferred.isEmpty() ? cells : preferred;
  }

  private List<CellSpec> matching(Predicate<CellSpec> test) {
    return cells.stream().filter(test).toList();
  }

  private void refuseSeveral(Node selector, String what, Function<CellSpec, String> read) {
    Set<String> values = distinct(read);
    if (values.size() > 1) {
      throw selector.error("several measurements match; give " + what + ": " + list(values));
    }
  }

  private Set<String> distinct(Function<CellSpec, String> read) {
    var values = new LinkedHashSet<String>();
    cells.forEach(cell -> values.add(read.apply(cell)));
    return values;
  }
}

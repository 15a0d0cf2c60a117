package cbench.scenarios;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds the one cell that an expectation's {@code contender} and {@code at} describe. */
final class Selection {
  private List<Cell> cells;

  Selection(List<Cell> cells) {
    this.cells = cells;
  }

  /** Keeps the cells that agree with what {@code selector} states. */
  Selection stated(Fields selector) {
    Fields at = selector.get("at").fields(atKeys());
    if (selector.has("contender")) {
      Text name = selector.get("contender").text();
      Contender.requireKnown(name, cells.stream().map(Cell::contender).toList());
      cells = matching(cell -> cell.contender().answersTo(name.value()));
    }
    at.entries().forEach((key, value) -> require(key, value.text()));
    return this;
  }

  /** Keeps the cells with these values, if there are any. */
  Selection preferring(Map<String, String> variables) {
    variables.forEach(
        (name, value) -> prefer(c -> value.equals(c.variant().variables().get(name))));
    return this;
  }

  /** Settles what is still open in favour of {@code subject}. */
  Selection inheriting(Cell subject) {
    Contender contender = subject.contender();
    preferring(subject.variant().variables());
    prefer(cell -> cell.contender().family().equals(contender.family()));
    contender
        .swept()
        .forEach((name, value) -> prefer(c -> value.equals(c.contender().swept().get(name))));
    prefer(cell -> cell.point().equals(subject.point()));
    return this;
  }

  Cell only(Node selector) {
    refuseSeveral(selector, "'contender'", cell -> cell.contender().name());
    for (String name : cells.getFirst().variant().variables().keySet()) {
      refuseSeveral(selector, "'" + name + "' under 'at'", cell -> valueOf(name, cell));
    }
    refuseSeveral(selector, "a load point under 'at'", cell -> cell.point().label());
    return cells.getFirst();
  }

  private Set<String> atKeys() {
    var keys = new LinkedHashSet<>(Loads.POINT_KEYS);
    keys.addAll(cells.getFirst().variant().variables().keySet());
    cells.forEach(cell -> keys.addAll(cell.contender().options().keySet()));
    return keys;
  }

  private void require(String key, Text value) {
    boolean isPoint = Loads.POINT_KEYS.contains(key);
    Function<Cell, String> read =
        isPoint ? cell -> cell.point().label() : cell -> valueOf(key, cell);
    String wanted = Sweep.identity(isPoint ? Loads.point(key, value).label() : value.value());
    Set<String> present = distinct(read);
    present.remove("");
    List<String> equal = present.stream().filter(v -> Sweep.identity(v).equals(wanted)).toList();
    if (equal.isEmpty()) {
      throw value.error(
          value.shown()
              + " is not measured here"
              + (present.isEmpty() ? "" : "; valid: " + Choices.list(present)));
    }
    cells = matching(cell -> equal.contains(read.apply(cell)));
  }

  /** A variable's value, or else an option's; empty if the cell has neither. */
  private static String valueOf(String key, Cell cell) {
    return cell.variant()
        .variables()
        .getOrDefault(key, cell.contender().options().getOrDefault(key, ""));
  }

  private void prefer(Predicate<Cell> test) {
    List<Cell> preferred = matching(test);
    cells = preferred.isEmpty() ? cells : preferred;
  }

  private List<Cell> matching(Predicate<Cell> test) {
    return cells.stream().filter(test).toList();
  }

  private void refuseSeveral(Node selector, String what, Function<Cell, String> read) {
    Set<String> values = distinct(read);
    if (values.size() > 1) {
      throw selector.error(
          "several measurements match; give " + what + ": " + Choices.list(values));
    }
  }

  private Set<String> distinct(Function<Cell, String> read) {
    var values = new LinkedHashSet<String>();
    cells.forEach(cell -> values.add(read.apply(cell)));
    return values;
  }
}

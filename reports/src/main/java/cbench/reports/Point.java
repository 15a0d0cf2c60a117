package cbench.reports;

import cbench.reports.data.Claim.Selector;
import cbench.reports.data.Load;
import cbench.reports.data.Measurement;
import cbench.reports.page.Numbers;
import java.util.Map;
import java.util.Objects;

/** The conditions under which contenders are compared: the variables' values and a load. */
record Point(Map<String, String> variables, Load load) {
  Point {
    // A rate given as a percentage is the same point, whatever rate it came to.
    load = load.percent() == null ? load : new Load(null, load.percent(), null);
  }

  static Point of(Measurement m) {
    return new Point(m.variables(), m.load());
  }

  static Point of(Selector selector) {
    return new Point(selector.variables(), selector.load());
  }

  boolean closed() {
    return load.users() != null;
  }

  boolean atRest() {
    return !closed() && amount() == 0;
  }

  /** The users, the percentage or the rate. */
  double amount() {
    if (load.users() != null) {
      return load.users();
    }
    return load.percent() != null ? load.percent() : Objects.requireNonNullElse(load.rate(), 0.0);
  }

  /** "64 users", "80% load", "400 req/s" or "rest". */
  String loadLabel() {
    if (closed()) {
      return Numbers.count((long) amount(), "user");
    }
    return atRest()
        ? "rest"
        : Numbers.plain(amount()) + (load.percent() == null ? " req/s" : "% load");
  }

  /** "64 users, db=2ms". */
  String label() {
    return variables.isEmpty() ? loadLabel() : loadLabel() + ", " + Words.settings(variables);
  }

  /** "with 64 users (db=2ms)", "at rest". */
  String phrase() {
    return (closed() ? "with " : "at ") + loadLabel() + Words.aside(Words.settings(variables));
  }
}

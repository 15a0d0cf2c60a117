package cbench.reports.analysis;

import cbench.reports.page.English;
import cbench.results.Claim.Selector;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.List;
import java.util.Map;

/** The conditions under which contenders are compared: a load, and the variables' values. */
public record LoadPoint(Map<String, String> variables, Load load) {
  public static LoadPoint of(Measurement m) {
    return new LoadPoint(m.variables(), m.load());
  }

  public static LoadPoint of(Selector selector) {
    return new LoadPoint(selector.variables(), selector.load());
  }

  /** Returns a number that orders the kinds of load from the lightest to the heaviest. */
  public int rank() {
    return switch (load) {
      case Load.Rate _ -> 0;
      case Load.Users _ -> 1;
      case Load.Phases _ -> 2;
      case Load.CapacitySearch _ -> 3;
    };
  }

  public boolean closed() {
    return load instanceof Load.Users;
  }

  public boolean atRest() {
    return load.isRest();
  }

  /** Whether each contender ran at its own rate, the highest at which it met the target. */
  public boolean atCapacity() {
    return load instanceof Load.CapacitySearch;
  }

  /** Whether the metric compares contenders here. Where their loads differ, only capacity does. */
  public boolean compares(Metric metric) {
    return atCapacity() == (metric == Metric.CAPACITY);
  }

  /** Whether it is one rate or number of users, and so has a place on an axis of load. */
  public boolean steady() {
    return load instanceof Load.Rate || closed();
  }

  /** Returns the rate in req/s or the number of users, or 0 unless the point is steady. */
  public double amount() {
    return load instanceof Load.Users users
        ? users.count()
        : load instanceof Load.Rate rate ? rate.rps() : 0;
  }

  public List<Load.Phase> phases() {
    return load instanceof Load.Phases all ? all.phases() : List.of();
  }

  /** Names the load: "64 users", "80% load", "400 req/s", "rest", "phases" or "capacity". */
  public String loadLabel() {
    return switch (load) {
      case Load.Rate _ when atRest() -> "rest";
      case Load.Rate rate ->
          rate.percent() == null
              ? Numbers.plain(rate.rps()) + " req/s"
              : Numbers.plain(rate.percent()) + "% load";
      case Load.Users users -> Numbers.count(users.count(), "user");
      case Load.Phases _ -> "phases";
      case Load.CapacitySearch _ -> "capacity";
    };
  }

  /** Names the load and the variables, as in "64 users, db=2ms". */
  public String label() {
    return variables.isEmpty() ? loadLabel() : loadLabel() + ", " + English.settings(variables);
  }

  /** Returns the point as part of a sentence, such as "with 64 users (db=2ms)" or "at rest". */
  public String phrase() {
    String where =
        switch (load) {
          case Load.Rate _, Load.CapacitySearch _ -> "at " + loadLabel();
          case Load.Users _ -> "with " + loadLabel();
          case Load.Phases _ -> "through " + rates();
        };
    return where + variant();
  }

  /** Returns the variables as an aside, such as " (db=2ms)", or an empty string for none. */
  public String variant() {
    return English.aside(English.settings(variables));
  }

  private String rates() {
    List<String> rates = phases().stream().map(phase -> Numbers.plain(phase.rate())).toList();
    return rates.size() > English.LISTED
        ? Numbers.count(rates.size(), "phase")
        : "phases of " + English.list(rates) + " req/s";
  }
}

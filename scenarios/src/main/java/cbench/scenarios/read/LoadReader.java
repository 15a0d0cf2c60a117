package cbench.scenarios.read;

import cbench.results.Load;
import cbench.scenarios.Distribution;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.Workload;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** Reads {@code load}. */
public final class LoadReader {
  static final List<String> POINT_KEYS = List.of("rate", "users");
  public static final List<String> KEYS =
      List.of(
          "rate",
          "users",
          "phases",
          "arrivals",
          "duration",
          "timeout",
          "think",
          "connections",
          "idle-connections",
          "warmup");

  public static final List<String> PHASE_KEYS = List.of("rate", "for");
  public static final List<String> ARRIVALS = List.of("poisson", "constant");

  private static final long MILLISECOND = 1_000_000;

  private LoadReader() {}

  /**
   * Reads {@code node}, and adds the point that seeks the capacity if there is a {@code search}.
   */
  static LoadPlan read(Node node, Workload workload, boolean search) {
    Mapping load = node.fields(KEYS);
    Distribution think =
        DistributionReader.read(load.get("think", "0"), text -> text.nanos(0, Limits.STEP_NANOS));
    if (think.mean() > 0 && load.get("users").items().isEmpty()) {
      throw load.get("think").error("only users think, and this load has none; add 'users'");
    }
    String arrivals = load.get("arrivals", "poisson").text().choice("value", ARRIVALS);
    return new LoadPlan(
        points(load, workload, search),
        LoadPlan.Arrivals.valueOf(arrivals.toUpperCase(Locale.ROOT)),
        window(load.get("duration", "5s")),
        window(load.get("timeout", "10s")),
        think,
        load.find("connections").map(n -> n.text().count(1, Limits.CONNECTIONS)).orElse(null),
        load.get("idle-connections", "0").text().count(0, Limits.CONNECTIONS),
        load.find("warmup").map(warmup -> duration(warmup, 0)).orElse(null));
  }

  /**
   * Reads one value of {@code rate} or {@code users}. A percentage is a share of {@code
   * cpuLimitRps}.
   */
  static Load point(String key, Scalar text, double cpuLimitRps) {
    if (key.equals("users")) {
      Optional<Scalar> perCore = text.before("/core");
      return new Load.Users(perCore.orElse(text).count(1, Limits.CONNECTIONS), perCore.isPresent());
    }
    Optional<Scalar> share = text.before("%");
    if (share.isEmpty()) {
      return new Load.Rate(text.before("/s").orElse(text).number(0, Limits.RATE));
    }
    double percent = share.get().number(0, Limits.PERCENT);
    return percent == 0 ? new Load.Rate(0) : new Load.Rate(percent / 100 * cpuLimitRps, percent);
  }

  /**
   * Spells a load point as a scenario states it, such as {@code rate: 80%}. A claim selects it by
   * this.
   */
  static String label(Load point) {
    DoubleFunction<String> number =
        value -> BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    return switch (point) {
      case Load.Rate rate ->
          "rate: "
              + (rate.percent() == null
                  ? number.apply(rate.rps())
                  : number.apply(rate.percent()) + "%");
      case Load.Users users -> "users: " + users.count() + (users.perCore() ? "/core" : "");
      case Load.Phases _ -> "phases";
      case Load.CapacitySearch _ -> "capacity";
    };
  }

  private static List<Load> points(Mapping load, Workload workload, boolean search) {
    var points = new LinkedHashSet<Load>();
    for (String key : POINT_KEYS) {
      for (Node item : load.get(key).items()) {
        if (!points.add(pointFor(workload, key, item))) {
          throw item.error(item.shown() + " is listed twice");
        }
        Limits.check(item.place(), points.size(), Limits.LOAD_POINTS, "load points");
      }
    }
    if (load.has("phases")) {
      points.add(phases(load.get("phases"), workload));
    }
    if (search) {
      points.add(Load.CAPACITY);
    }
    if (points.isEmpty()) {
      throw load.error("give a 'rate', a number of 'users' or 'phases'");
    }
    return List.copyOf(points);
  }

  private static Load pointFor(Workload workload, String key, Node item) {
    Load point = point(key, item.text(), 1e9 / workload.cpuNanos());
    if (point instanceof Load.Rate rate && rate.percent() != null) {
      Optional<String> unknown = workload.unknownCpu();
      if (unknown.isPresent() || workload.cpuNanos() == 0) {
        throw item.error(
            "%s is a share of the CPU limit, but %s; give requests per second"
                .formatted(item.shown(), unknown.orElse("no request has 'cpu' work")));
      }
    }
    return point;
  }

  private static Load phases(Node list, Workload workload) {
    var phases = new ArrayList<Load.Phase>();
    long nanos = 0;
    for (Node item : list.someItems(Limits.PHASES, "phases")) {
      Mapping fields = item.fields(PHASE_KEYS);
      var rate = (Load.Rate) pointFor(workload, "rate", fields.required("rate"));
      Duration length = window(fields.required("for"));
      nanos += length.toNanos();
      if (nanos > Limits.WINDOW_NANOS) {
        throw item.error("the phases last more than the limit of 24 h together");
      }
      phases.add(new Load.Phase(rate.rps(), length.toNanos() / 1e9, rate.percent() != null));
    }
    if (phases.stream().allMatch(phase -> phase.rate() == 0)) {
      throw list.error("no phase sends anything; to measure rest, give 'rate: 0'");
    }
    return new Load.Phases(List.copyOf(phases));
  }

  static Duration window(Node node) {
    return duration(node, MILLISECOND);
  }

  private static Duration duration(Node node, long minNanos) {
    return Duration.ofNanos(node.text().nanos(minNanos, Limits.WINDOW_NANOS));
  }
}

package cbench.scenarios.read;

import cbench.results.Load;
import cbench.scenarios.Distribution;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.Retries;
import cbench.scenarios.Workload;
import cbench.scenarios.keys.ScenarioKeys;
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
final class LoadReader {

  private LoadReader() {}

  /** Reads {@code node}, and adds the capacity search as a load point if {@code search} is true. */
  static LoadPlan read(Node node, Workload workload, boolean search) {
    Mapping load = ScenarioKeys.LOAD.read(node);
    Distribution think =
        DistributionReader.read(
            load.get("think", "0"), scalar -> scalar.nanos(0, Limits.STEP_NANOS));
    boolean unused = think.mean() > 0 && load.get("users").items().isEmpty();
    load.get("think").refuseIf(unused, "only users think, and this load has none; add 'users'");
    String arrivals =
        load.get("arrivals", "poisson").scalar().choice("value", ScenarioKeys.ARRIVALS);
    return new LoadPlan(
        points(load, workload, search),
        LoadPlan.Arrivals.valueOf(arrivals.toUpperCase(Locale.ROOT)),
        window(load.get("duration", "5s")),
        window(load.get("timeout", "10s")),
        think,
        load.find("connections").map(n -> n.scalar().count(1, Limits.CONNECTIONS)).orElse(null),
        load.get("idle-connections", "0").scalar().count(0, Limits.CONNECTIONS),
        load.find("warmup").map(warmup -> duration(warmup, 0)).orElse(null),
        load.find("retries").map(LoadReader::retries).orElse(null));
  }

  private static Retries retries(Node node) {
    Mapping keys = ScenarioKeys.RETRIES.read(ScenarioKeys.RETRIES_OR_COUNT.spellOut(node));
    return new Retries(
        keys.get("max", "1").scalar().count(0, Limits.RETRIES),
        keys.get("backoff", "0").scalar().nanos(0, Limits.STEP_NANOS),
        keys.find("budget").map(share -> share.scalar().share()).orElse(null));
  }

  /** Reads a value of {@code rate} or {@code users}. A percentage is a share of the CPU limit. */
  static Load point(String key, Scalar scalar, double cpuLimitRps) {
    if (key.equals("users")) {
      Optional<Scalar> perCore = scalar.before("/core");
      return new Load.Users(
          perCore.orElse(scalar).count(1, Limits.CONNECTIONS), perCore.isPresent());
    }
    Optional<Scalar> share = scalar.before("%");
    if (share.isEmpty()) {
      return new Load.Rate(scalar.without("/s").number(0, Limits.RATE));
    }
    double percent = share.get().number(0, Limits.PERCENT);
    return percent == 0 ? new Load.Rate(0) : new Load.Rate(percent / 100 * cpuLimitRps, percent);
  }

  /** Spells a load point as a claim selects it, such as {@code rate: 80%}. */
  static String label(Load point) {
    DoubleFunction<String> number =
        value -> BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    return switch (point) {
      case Load.Rate rate when rate.percent() != null ->
          "rate: " + number.apply(rate.percent()) + "%";
      case Load.Rate rate -> "rate: " + number.apply(rate.rps());
      case Load.Users users -> "users: " + users.count() + (users.perCore() ? "/core" : "");
      case Load.Phases _ -> "phases";
      case Load.CapacitySearch _ -> "capacity";
    };
  }

  private static List<Load> points(Mapping load, Workload workload, boolean search) {
    var points = new LinkedHashSet<Load>();
    for (String key : List.of("rate", "users")) {
      for (Node item : load.get(key).items()) {
        item.refuseValueIf(!points.add(pointFor(workload, key, item)), "is listed twice");
        Limits.check(item.location(), points.size(), Limits.LOAD_POINTS, "load points");
      }
    }
    if (load.has("phases")) {
      points.add(phases(load.get("phases"), workload));
    }
    if (search) {
      points.add(new Load.CapacitySearch());
    }
    load.refuseIf(points.isEmpty(), "give a 'rate', a number of 'users' or 'phases'");
    return List.copyOf(points);
  }

  private static Load pointFor(Workload workload, String key, Node item) {
    Load point = point(key, item.scalar(), 1e9 / workload.cpuNanos());
    if (point instanceof Load.Rate rate && rate.percent() != null) {
      String why = workload.unknownCpu().orElse("no request has 'cpu' work");
      item.refuseValueIf(
          !workload.knowsCpu() || workload.cpuNanos() == 0,
          "is a share of the CPU limit, but " + why + "; give requests per second");
    }
    return point;
  }

  private static Load phases(Node list, Workload workload) {
    var phases = new ArrayList<Load.Phase>();
    long nanos = 0;
    for (Node item : list.someItems(Limits.PHASES, "phases")) {
      Mapping mapping = ScenarioKeys.PHASE.read(item);
      var rate = (Load.Rate) pointFor(workload, "rate", mapping.required("rate"));
      Duration length = window(mapping.required("for"));
      nanos += length.toNanos();
      item.refuseIf(
          nanos > Limits.WINDOW_NANOS, "the phases last more than the limit of 24 h together");
      phases.add(new Load.Phase(rate.rps(), length.toNanos() / 1e9, rate.percent() != null));
    }
    boolean silent = phases.stream().allMatch(phase -> phase.rate() == 0);
    list.refuseIf(silent, "no phase sends anything; to measure rest, give 'rate: 0'");
    return new Load.Phases(List.copyOf(phases));
  }

  static Duration window(Node node) {
    return duration(node, Limits.MIN_WINDOW_NANOS);
  }

  private static Duration duration(Node node, long minNanos) {
    return Duration.ofNanos(node.scalar().nanos(minNanos, Limits.WINDOW_NANOS));
  }
}

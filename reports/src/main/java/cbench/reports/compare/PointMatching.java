package cbench.reports.compare;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.results.Environment;
import cbench.results.Load;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Says which point of a second run stands for each point of the first.
 *
 * @param differences a clause for each way in which the servers' cores differed
 * @param points the partner of each point that has one, in the first run's order
 */
record PointMatching(List<String> differences, Map<LoadPoint, LoadPoint> points) {
  /** Calibrations of one machine lie closer together than this. */
  private static final double SAME_SPEED = 0.05;

  static PointMatching of(MeasuredRun first, MeasuredRun second) {
    var points = new LinkedHashMap<LoadPoint, LoadPoint>();
    var partners = new HashMap<List<Object>, LoadPoint>();
    second.points().forEach(point -> partners.put(perCore(point, second), point));
    List<LoadPoint> taken =
        first.points().stream().map(p -> partners.get(perCore(p, first))).toList();
    for (LoadPoint point : first.points()) {
      LoadPoint partner = partners.get(perCore(point, first));
      if (point.atCapacity() && !first.target().equals(second.target())) {
        continue;
      }
      if (partner != null) {
        points.put(point, partner);
      } else if (!second.at(point).isEmpty() && !taken.contains(point)) {
        points.put(point, point);
      }
    }
    return new PointMatching(differences(first, second), points);
  }

  /** Whether the servers had as many cores, of the same kind and speed. */
  boolean alike() {
    return differences.isEmpty();
  }

  private static List<String> differences(MeasuredRun first, MeasuredRun second) {
    Environment a = first.results().environment();
    Environment b = second.results().environment();
    var found = new ArrayList<String>();
    if (!first.serverCores().equals(second.serverCores())
        || !Objects.equals(a.cpuQuota(), b.cpuQuota())) {
      found.add("the servers' cores differ in number");
    }
    if (first.design().predicted() || second.design().predicted()) {
      // A step of a millisecond takes a millisecond on every CPU, simulated or real.
      return found;
    }
    if (!Objects.equals(a.cpu(), b.cpu())) {
      found.add("the CPUs are of different models");
    }
    if (!sameSpeed(first.results(), second.results())) {
      double change = b.roundsPerMs() / a.roundsPerMs() - 1;
      String size = Unit.FRACTION.format(Math.abs(change));
      found.add(
          "the second run's cores computed " + size + (change > 0 ? " faster" : " more slowly"));
    }
    return found;
  }

  static boolean sameSpeed(Results first, Results second) {
    double a = first.environment().roundsPerMs();
    double b = second.environment().roundsPerMs();
    return Math.abs(a - b) <= SAME_SPEED * Math.max(a, b);
  }

  /** Returns the metrics that can be compared between servers that are {@code alike}, or not. */
  static List<Metric> metrics(LoadPoint point, boolean alike) {
    if (point.atCapacity()) {
      return alike
          ? List.of(Metric.CAPACITY, Metric.SHARE_OF_LIMIT)
          : List.of(Metric.SHARE_OF_LIMIT);
    }
    if (point.atRest()) {
      return alike ? List.of(Metric.OVERHEAD, Metric.MEMORY) : List.of(Metric.OVERHEAD);
    }
    return alike
        ? List.of(
            Metric.THROUGHPUT, Metric.P50, Metric.P99, Metric.CPU_PER_REQUEST, Metric.RECOVERY)
        : List.of(Metric.SHARE_OF_LIMIT, Metric.IDLE);
  }

  /** Returns a key that is equal for two points that load each of a server's cores alike. */
  private static List<Object> perCore(LoadPoint point, MeasuredRun run) {
    Stream<Integer> known = run.at(point).stream().map(Cell::serverCores).filter(Objects::nonNull);
    int cores = known.findFirst().orElse(1);
    boolean inPercent = point.load() instanceof Load.Rate rate && rate.percent() != null;
    Object amount = inPercent ? point.loadLabel() : point.amount() / cores;
    // The rates of phases may be shares of a limit, and so differ in their last digits.
    List<Load.Phase> phases =
        point.phases().stream()
            .map(phase -> new Load.Phase(Math.rint(phase.rate() / cores * 1e3), phase.seconds()))
            .toList();
    return List.of(point.variables(), point.rank(), amount, phases);
  }
}

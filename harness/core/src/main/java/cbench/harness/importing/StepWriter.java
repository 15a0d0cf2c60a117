package cbench.harness.importing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Merges what the requests of one kind did into the lines of their steps. What only some of them
 * did becomes a {@code maybe}, so each backend keeps its mean time for a request.
 */
final class StepWriter {
  static final String OWN_TIME = "own-time";

  /** A step is left out if it has less than this share both of the requests and of their time. */
  private static final double NEGLIGIBLE = 0.002;

  /** Own time that is no CPU time gets a step from this share of the request's time. */
  private static final double LEAST_WAIT_SHARE = 0.01;

  /**
   * How much detail the steps keep.
   *
   * @param operations whether different calls to one backend stay apart
   * @param repeats how often a like step can recur; later ones are added to the last
   * @param branches the most that one {@code parallel} has of a backend; further ones follow those
   */
  record Detail(boolean operations, int repeats, int branches) {}

  /**
   * The shares of own time that become {@code cpu} and {@code wait} steps. The first can be above
   * 1.
   */
  record OwnTime(double cpuShare, double waitShare) {}

  /** Identifies the like steps of different requests. */
  private record Slot(Class<?> type, String backend, String operation, int repeat) {}

  private static final class Occurrences {
    private final List<List<Activity>> byRequest = new ArrayList<>();
    private double positions;
  }

  private final Detail detail;
  private final OwnTime ownTime;
  private final double requestNanos;
  private final List<String> lines = new ArrayList<>();
  private final Set<String> backends = new HashSet<>();
  private long calls;
  private int rareSteps;

  StepWriter(List<List<Activity>> requests, OwnTime ownTime, Detail detail) {
    this.detail = detail;
    this.ownTime = ownTime;
    this.requestNanos = requests.stream().mapToLong(CallStructure::nanos).average().orElseThrow();
    sequence(requests, "      ");
  }

  List<String> lines() {
    return lines;
  }

  /**
   * Counts the calls to backends that the steps would make for all of the requests. A hold makes
   * two.
   */
  long calls() {
    return calls;
  }

  /** Counts the steps that were left out as negligible. */
  int rareSteps() {
    return rareSteps;
  }

  /** Returns the backends that the steps name. */
  Set<String> backends() {
    return backends;
  }

  private void sequence(List<List<Activity>> requests, String indent) {
    var slots = new LinkedHashMap<Slot, Occurrences>();
    for (List<Activity> request : requests) {
      var repeats = new HashMap<Slot, Integer>();
      var own = new LinkedHashMap<Slot, List<Activity>>();
      for (Activity activity : request) {
        int repeat = Math.min(detail.repeats, repeats.merge(slot(activity, 0), 1, Integer::sum));
        own.computeIfAbsent(slot(activity, repeat), _ -> new ArrayList<>()).add(activity);
      }
      int position = 0;
      for (Map.Entry<Slot, List<Activity>> each : own.entrySet()) {
        Occurrences all = slots.computeIfAbsent(each.getKey(), _ -> new Occurrences());
        all.byRequest.add(each.getValue());
        all.positions += position++ / Math.max(1.0, own.size() - 1);
      }
    }
    double negligible = NEGLIGIBLE * requests.stream().mapToLong(CallStructure::nanos).sum();
    int before = slots.size();
    slots
        .values()
        .removeIf(
            all ->
                all.byRequest.size() < NEGLIGIBLE * requests.size()
                    && Arrays.stream(times(all.byRequest)).sum() < negligible);
    rareSteps += before - slots.size();
    slots.values().stream()
        .sorted(Comparator.comparingDouble(all -> all.positions / all.byRequest.size()))
        .forEach(all -> step(all.byRequest, maybe(all.byRequest.size(), requests.size(), indent)));
  }

  private Slot slot(Activity activity, int repeat) {
    return switch (activity) {
      case Activity.Own own -> new Slot(Activity.Own.class, "", "" + own.first(), repeat);
      case Activity.Wait wait ->
          new Slot(
              Activity.Wait.class,
              wait.backend(),
              detail.operations ? wait.operation() : "",
              repeat);
      case Activity.Hold hold -> new Slot(Activity.Hold.class, hold.backend(), "", repeat);
      case Activity.Parallel _ -> new Slot(Activity.Parallel.class, "", "", repeat);
    };
  }

  /**
   * Opens a {@code maybe} unless almost all requests take part, and returns the indent of what
   * follows.
   */
  private String maybe(int some, int all, String indent) {
    if (some >= (1 - NEGLIGIBLE) * all) {
      return indent;
    }
    lines.add(indent + "- maybe:");
    lines.add(indent + "    chance: " + ScenarioText.number(100.0 * some / all) + "%");
    lines.add(indent + "    steps:");
    return indent + "      ";
  }

  private void step(List<List<Activity>> byRequest, String indent) {
    switch (byRequest.getFirst().getFirst()) {
      case Activity.Own _ -> own(times(byRequest), indent);
      case Activity.Wait wait -> {
        IntSummaryStatistics counts =
            byRequest.stream()
                .mapToInt(
                    own -> own.stream().mapToInt(each -> ((Activity.Wait) each).count()).sum())
                .summaryStatistics();
        String number =
            counts.getMin() == counts.getMax()
                ? "" + counts.getMax()
                : counts.getMin() + " to " + counts.getMax();
        waitFor(
            wait.backend(),
            times(byRequest),
            indent,
            counts.getMax() == 1 ? "" : " # " + number + " calls together");
      }
      case Activity.Hold hold -> {
        calls += 2L * byRequest.size();
        lines.add(indent + "- hold:");
        lines.add(indent + "    backend: " + hold.backend());
        lines.add(indent + "    steps:");
        sequence(
            byRequest.stream()
                .map(
                    own ->
                        own.stream()
                            .flatMap(each -> ((Activity.Hold) each).inside().stream())
                            .toList())
                .toList(),
            indent + "      ");
      }
      case Activity.Parallel _ -> parallel(byRequest, indent);
    }
  }

  private void own(double[] nanos, String indent) {
    double mean = Arrays.stream(nanos).average().orElseThrow();
    if (mean * ownTime.cpuShare >= 500) {
      lines.add(indent + "- cpu: " + ScenarioText.duration(mean * ownTime.cpuShare));
    }
    if (mean * ownTime.waitShare >= LEAST_WAIT_SHARE * requestNanos && mean > 0) {
      waitFor(
          OWN_TIME,
          Arrays.stream(nanos).map(each -> each * ownTime.waitShare).toArray(),
          indent,
          "");
    }
  }

  private void waitFor(String backend, double[] nanos, String indent, String comment) {
    backends.add(backend);
    calls += nanos.length;
    lines.add(
        indent
            + "- wait: {backend: "
            + backend
            + ", for: "
            + DistributionText.of(nanos)
            + "}"
            + comment);
  }

  /** Where one slot has several groups of a request, their like branches follow each other. */
  private void parallel(List<List<Activity>> byRequest, String indent) {
    var branches = new TreeMap<String, List<List<Activity>>>();
    for (List<Activity> groups : byRequest) {
      var own = new HashMap<String, List<Activity>>();
      for (Activity group : groups) {
        var counts = new HashMap<String, Integer>();
        for (List<Activity> branch : ((Activity.Parallel) group).branches()) {
          String backend = ((Activity.Wait) branch.getFirst()).backend();
          int number = (counts.merge(backend, 1, Integer::sum) - 1) % detail.branches;
          own.computeIfAbsent(backend + " " + (1000 + number), _ -> new ArrayList<>())
              .addAll(branch);
        }
      }
      own.forEach(
          (key, branch) -> branches.computeIfAbsent(key, _ -> new ArrayList<>()).add(branch));
    }
    lines.add(indent + "- parallel:");
    for (List<List<Activity>> branch : branches.values()) {
      String inner = maybe(branch.size(), byRequest.size(), indent + "    ");
      int first = lines.size();
      sequence(branch, inner);
      if (inner.length() == indent.length() + 4) {
        asOneItem(first, inner);
      }
    }
  }

  /** Makes one list of the steps from the line at {@code first} on, if there are several. */
  private void asOneItem(int first, String indent) {
    List<String> steps = lines.subList(first, lines.size());
    if (steps.stream().filter(line -> line.startsWith(indent + "- ")).count() > 1) {
      steps.replaceAll(line -> "  " + line);
      steps.set(0, indent + "- " + steps.getFirst().strip());
    }
  }

  private static double[] times(List<List<Activity>> byRequest) {
    return byRequest.stream().mapToDouble(own -> (double) CallStructure.nanos(own)).toArray();
  }
}

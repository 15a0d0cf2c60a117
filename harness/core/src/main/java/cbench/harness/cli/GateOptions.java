package cbench.harness.cli;

import static java.util.stream.Collectors.joining;

import cbench.api.Units;
import cbench.harness.BadUsage;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import cbench.results.Gate;
import cbench.results.metrics.Metric;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and checks the options of {@code gate}. Every refusal is a {@link BadUsage}. */
final class GateOptions {
  private static final Duration LONGEST_BUDGET = Duration.ofHours(24);

  private final double thresholdPct;
  private final List<Metric> metrics;
  private final double budgetS;

  GateOptions(String threshold, List<String> metrics, String budget) {
    Matcher percent = Pattern.compile("\\+?(\\d*\\.?\\d+) *%").matcher(threshold.strip());
    thresholdPct = percent.matches() ? Double.parseDouble(percent.group(1)) : 0;
    if (thresholdPct <= 0 || thresholdPct > 1000) {
      throw new BadUsage(
          "--threshold takes a percentage above 0 and up to 1000, with its sign, as in 5%% or 0.5%%; found '%s'"
              .formatted(threshold));
    }
    this.metrics = metrics.stream().map(GateOptions::metric).distinct().toList();
    try {
      budgetS = Units.nanos(budget) / 1e9;
    } catch (IllegalArgumentException e) {
      throw new BadUsage("--budget: " + e.getMessage());
    }
    if (budgetS < 1 || budgetS > LONGEST_BUDGET.toSeconds()) {
      throw new BadUsage(
          "--budget takes 1s to %dh; found '%s'".formatted(LONGEST_BUDGET.toHours(), budget));
    }
  }

  Gate gate(List<Gate.Match> matches, List<String> notes, boolean acceptAnswers) {
    return new Gate(
        matches,
        thresholdPct,
        metrics.stream().map(Metric::key).toList(),
        budgetS,
        0,
        notes,
        acceptAnswers,
        null);
  }

  /** Drops the load points that say nothing about the gated metrics. */
  Plan narrow(Plan plan) {
    boolean capacity = metrics.contains(Metric.CAPACITY);
    boolean others = !metrics.equals(List.of(Metric.CAPACITY));
    if (capacity && plan.scenario().capacity() == null) {
      throw new BadUsage("--metric capacity_rps needs a 'capacity' in the scenario");
    }
    var contenders = new ArrayList<PlannedContender>();
    for (PlannedContender planned : plan.contenders()) {
      List<Stage> stages =
          planned.stages().stream()
              .filter(stage -> stage.goal() != null ? capacity : others && !stage.load().isRest())
              .toList();
      if (stages.isEmpty()) {
        throw new BadUsage(
            "a gate needs load: give a rate above 0 or users, or gate a capacity with --metric capacity_rps");
      }
      contenders.add(planned.withStages(stages).withCounters(counters(planned)));
    }
    return plan.withContenders(contenders).withClaims(List.of());
  }

  /**
   * By default they are read where requests run the user's own code. A model's steps would tell
   * nothing new.
   */
  private boolean counters(PlannedContender planned) {
    return metrics.isEmpty()
        ? planned.unknownCpu()
        : metrics.stream().anyMatch(metric -> metric.needs(Metric.Requirement.COUNTERS));
  }

  /** Picks the baseline and the candidate, from a plan that must have exactly two contenders. */
  static Gate.Match match(Plan plan, @Nullable String baseline, @Nullable String candidate) {
    List<String> names =
        plan.contenders().stream().map(planned -> planned.contender().name()).distinct().toList();
    if (baseline != null && baseline.equalsIgnoreCase(candidate)) {
      throw new BadUsage(
          "--baseline and --candidate are both '%s'; to compare it with itself, list it twice under two names"
              .formatted(baseline));
    }
    if (names.size() != 2 || plan.contenders().size() != 2 * plan.scenario().variants().size()) {
      throw new BadUsage(
          "a gate compares two contenders, and found %s; name one each with --baseline and --candidate, or use --against GIT_REF"
              .formatted(String.join(", ", names)));
    }
    boolean reversed =
        (baseline != null && index(names, baseline) == 1)
            || (candidate != null && index(names, candidate) == 0);
    return reversed
        ? new Gate.Match(names.get(1), names.get(0))
        : new Gate.Match(names.get(0), names.get(1));
  }

  private static int index(List<String> names, String name) {
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadUsage(
                    "no contender is called '%s'; choose from %s"
                        .formatted(name, String.join(", ", names))));
  }

  /** Finds a metric by its key, or by a short form such as {@code p99} or {@code throughput}. */
  private static Metric metric(String given) {
    List<Metric> fit =
        Stream.of(Metric.values())
            .filter(
                metric ->
                    metric.better() != Metric.Better.NEITHER
                        && metric.band().relative()
                        && !metric.countsRequests())
            .toList();
    String name = given.strip().toLowerCase(Locale.ROOT);
    return fit.stream()
        .filter(
            metric ->
                metric.key().equals(name)
                    || metric.key().equals("latency_ms." + name)
                    || metric.key().equals(name + "_rps"))
        .findFirst()
        .orElseThrow(
            () ->
                new BadUsage(
                    "'%s' can't be gated; choose from %s"
                        .formatted(given, fit.stream().map(Metric::key).collect(joining(", ")))));
  }
}

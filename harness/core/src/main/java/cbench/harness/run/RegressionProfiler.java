package cbench.harness.run;

import static java.util.Objects.requireNonNull;

import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import cbench.harness.schedule.Pairs;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.gate.GateCheck;
import cbench.reports.gate.GateVerdict;
import cbench.reports.gate.NewRequests;
import cbench.reports.page.Printable;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * After a gate has found that a JVM takes more CPU or allocates more, profiles both sides to find
 * where. The profiled trials are no part of the verdict.
 */
record RegressionProfiler(Profiler profiler) {
  private static final Set<Metric> PROFILED = Set.of(Metric.CPU_PER_REQUEST, Metric.ALLOCATED);

  /** A profile lasts until the growth has taken this much CPU time, which is 125 samples. */
  private static final double GROWTH_SECONDS = 0.25;

  private static final double LEAST_SECONDS = 2;
  private static final double MOST_SECONDS = 10;
  private static final int ALLOCATION_SAMPLES_PER_S = 1000;

  /** The few thousand samples of a profile are too coarse to place a smaller change. */
  private static final double LEAST_GROWTH = 1.03;

  /**
   * Returns the results with a profile of each candidate that has such a regression, and saves
   * them.
   */
  Results addTo(Results results) throws IOException {
    var verdict = GateVerdict.of(results);
    var profiles = new ArrayList<Gate.Profile>();
    for (Gate.Match match : verdict.gate().matches()) {
      List<GateCheck> grown =
          verdict.checks().stream()
              .filter(check -> check.match().equals(match) && grew(check))
              .toList();
      if (verdict.outcome() == GateVerdict.Outcome.REGRESSION && !grown.isEmpty()) {
        try {
          profiles.addAll(
              profile(
                  results,
                  grown.stream()
                      .filter(check -> check.point().equals(grown.getFirst().point()))
                      .toList()));
        } catch (Profiler.NoProfile | IOException e) {
          // The verdict stands, even if a JVM was killed before it had written its samples.
          System.err.println("  no profile: " + e.getMessage());
        }
      }
    }
    Results profiled =
        results.withDesign(results.design().withGate(verdict.gate().withProfiles(profiles)));
    ResultsFile.write(profiler.folder().path(), profiled);
    return profiled;
  }

  /**
   * Another check may have ended the gate first, so it is enough that the estimate is past the
   * threshold.
   */
  private static boolean grew(GateCheck check) {
    Metric metric = check.criterion().metric();
    return metric != null
        && PROFILED.contains(metric)
        && check.change() != null
        && check.after().value() >= Math.max(check.limit(), LEAST_GROWTH * check.before());
  }

  private List<Gate.Profile> profile(Results results, List<GateCheck> checks) throws IOException {
    GateCheck first = checks.getFirst();
    Gate.Match match = first.match();
    PlannedContender baseline = side(results, first, match.baseline());
    PlannedContender candidate = side(results, first, match.candidate());
    if (!isJvm(results, baseline) || !isJvm(results, candidate)) {
      return List.of();
    }
    Map<Metric, StackCosts> before = costs(results, baseline, checks, GateCheck::before);
    Map<Metric, StackCosts> after =
        costs(results, candidate, checks, check -> check.after().value());
    Files.createDirectories(profiler.folder().path().resolve("profiles"));
    var profiles = new ArrayList<Gate.Profile>();
    for (GateCheck check : checks) {
      Metric metric = requireNonNull(check.criterion().metric());
      boolean cpu = metric == Metric.CPU_PER_REQUEST;
      StackCosts old = requireNonNull(before.get(metric));
      StackCosts now = requireNonNull(after.get(metric));
      List<Gate.MethodCost> methods = now.grownSince(old);
      if (!methods.isEmpty()) {
        String page = stem(candidate) + (cpu ? "-cpu" : "-allocation") + "-change.html";
        String title =
            (cpu ? "Nanoseconds of CPU" : "Bytes allocated")
                + " per request: red grew, blue shrank, yellow is new";
        now.drawAgainst(old, cpu ? 1000 : 1, title, profiler.folder().path().resolve(page));
        profiles.add(new Gate.Profile(match.candidate(), metric.key(), methods, page));
      }
    }
    return profiles;
  }

  private PlannedContender side(Results results, GateCheck check, String name) {
    PlannedContender planned =
        profiler.plan().contenders().stream()
            .filter(each -> each.is(name, check.point().variables()))
            .findFirst()
            .orElseThrow();
    return Pairs.without(NewRequests.of(results.measurements(), check.match()), planned);
  }

  /** A command is known to be a JVM if its heap could be read. */
  private static boolean isJvm(Results results, PlannedContender planned) {
    return planned.setup().isJvmModel()
        || results.measurements().stream()
            .anyMatch(
                m ->
                    planned.is(m.contender(), m.variables())
                        && Metric.LIVE_HEAP.read(m, null) != null);
  }

  /** Profiles one side, and divides its figure in each check among the stacks. */
  private Map<Metric, StackCosts> costs(
      Results results,
      PlannedContender planned,
      List<GateCheck> checks,
      ToDoubleFunction<GateCheck> figure)
      throws IOException {
    System.err.println("profiling " + Printable.line(planned.label()));
    LoadPoint point = checks.getFirst().point();
    Stage stage =
        planned.stages().stream()
            .filter(each -> each.load().equals(point.load()))
            .findFirst()
            .orElseThrow();
    double perSecond =
        new MeasuredRun(results)
            .find(point, planned.contender().name()).orElseThrow().rounds().stream()
                .map(Measurement::throughputRps)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(0.0);
    long bytesPerSample =
        checks.stream()
            .filter(check -> check.criterion().metric() == Metric.ALLOCATED)
            .mapToLong(
                check ->
                    Math.max(
                        1000,
                        Math.round(
                            figure.applyAsDouble(check) * perSecond / ALLOCATION_SAMPLES_PER_S)))
            .sum();
    double grownCores =
        checks.stream()
            .filter(check -> check.criterion().metric() == Metric.CPU_PER_REQUEST)
            .mapToDouble(check -> (check.after().value() - check.before()) / 1e6 * perSecond)
            .findFirst()
            .orElse(1);
    double seconds = Math.clamp(GROWTH_SECONDS / grownCores, LEAST_SECONDS, MOST_SECONDS);
    try (var sampler = new StackSampler(bytesPerSample)) {
      List<Profiler.Period> windows =
          profiler.run(planned, List.of(sampler.flag()), stage, Math.round(seconds * 1e9));
      var costs = new EnumMap<Metric, StackCosts>(Metric.class);
      for (GateCheck check : checks) {
        Metric metric = requireNonNull(check.criterion().metric());
        List<StackSampler.Sample> samples =
            sampler.samples(
                metric == Metric.CPU_PER_REQUEST,
                time -> windows.stream().anyMatch(window -> window.includes(time)));
        if (samples.isEmpty()) {
          throw new Profiler.NoProfile(
              "the JVM of " + Printable.line(planned.label()) + " left no samples");
        }
        costs.put(metric, StackCosts.of(samples, figure.applyAsDouble(check)));
      }
      return costs;
    }
  }

  private String stem(PlannedContender planned) {
    return "profiles/%02d-%s"
        .formatted(
            profiler.plan().indexOf(planned) + 1, RunFolder.slug(planned.contender().name()));
  }
}

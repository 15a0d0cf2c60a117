package cbench.benchmark;

import cbench.reports.gate.GateVerdict;
import cbench.reports.gate.GateVerdict.Outcome;
import cbench.results.Gate;
import cbench.results.metrics.Metric;
import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One finished {@code cbench gate}, timed from outside. */
record GateRun(GateVerdict verdict, double seconds) {
  /** Each row is judged on this many gates. */
  static final int RUNS = 10;

  /** Gates a scenario once for each seed. */
  static List<GateRun> repeat(Workspace workspace, String name, Path scenario, String... options)
      throws IOException {
    var runs = new ArrayList<GateRun>();
    for (int seed = 1; seed <= RUNS; seed++) {
      runs.add(once(workspace, name, scenario, seed, options));
    }
    return runs;
  }

  static GateRun once(Workspace workspace, String name, Path scenario, int seed, String... options)
      throws IOException {
    Path out = workspace.folder().resolve(name + "-" + seed);
    Stream<String> own =
        Stream.of("gate", scenario.toString(), "--set=seed=" + seed, "--out=" + out);
    double seconds =
        workspace.time(
            Set.of(0, 3, 4), Stream.concat(own, Stream.of(options)).toArray(String[]::new));
    var run = new GateRun(GateVerdict.of(ResultsFile.read(out)), seconds);
    System.err.printf(
        "  %s: %s after %d pairs and %.0f s%n",
        out.getFileName(), run.verdict.outcome(), run.verdict.pairs(), seconds);
    return run;
  }

  static long count(List<GateRun> runs, Outcome outcome) {
    return runs.stream().filter(run -> run.verdict.outcome() == outcome).count();
  }

  /** Judges the time within which nine gates of ten found the regression. */
  static Row caughtWithin(String what, List<GateRun> runs, int mustSeconds, int aimSeconds) {
    double[] times =
        runs.stream()
            .mapToDouble(
                run ->
                    run.verdict.outcome() == Outcome.REGRESSION
                        ? run.seconds
                        : Double.POSITIVE_INFINITY)
            .sorted()
            .toArray();
    String beside = count(runs, Outcome.REGRESSION) + " of " + RUNS + " caught; " + describe(runs);
    return Target.atMost(mustSeconds, aimSeconds, " s")
        .judge("Gate catches " + what + ", 9 times of 10 within", times[RUNS - 2], beside);
  }

  /** Judges how many of the gates did as they should, of which nine in ten must. */
  static Row mostly(String what, List<GateRun> runs, Predicate<GateRun> right) {
    return Target.atLeast(RUNS - 1, RUNS, " of " + RUNS)
        .judge(what, (double) runs.stream().filter(right).count(), describe(runs));
  }

  static String describe(List<GateRun> runs) {
    return "on average %s s, %s pairs, CPU %+.2f%%"
        .formatted(
            Row.number(mean(runs, GateRun::seconds)),
            Row.number(mean(runs, run -> run.verdict.pairs())),
            mean(runs, GateRun::cpuChangePct));
  }

  boolean ended(Outcome outcome) {
    return verdict.outcome() == outcome;
  }

  /** Whether it found a regression in a figure whose label holds these words. */
  boolean blames(String words) {
    return verdict.checks().stream()
        .anyMatch(
            check ->
                check.outcome() == Outcome.REGRESSION && check.criterion().label().contains(words));
  }

  /** Whether its profile of a metric names a method among those that grew most. */
  boolean names(Metric metric, String method, int among) {
    return Objects.requireNonNullElse(verdict.gate().profiles(), List.<Gate.Profile>of()).stream()
        .filter(profile -> profile.metric().equals(metric.key()))
        .flatMap(profile -> profile.methods().stream().limit(among))
        .anyMatch(cost -> cost.method().endsWith("." + method));
  }

  private double cpuChangePct() {
    return verdict.checks().stream()
        .filter(
            check -> check.criterion().metric() == Metric.CPU_PER_REQUEST && check.change() != null)
        .mapToDouble(check -> 100 * (check.after().value() / check.before() - 1))
        .average()
        .orElse(Double.NaN);
  }

  private static double mean(List<GateRun> runs, ToDoubleFunction<GateRun> figure) {
    return runs.stream().mapToDouble(figure).average().orElseThrow();
  }
}

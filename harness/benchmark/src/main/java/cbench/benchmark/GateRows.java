package cbench.benchmark;

import cbench.reports.gate.GateVerdict;
import cbench.reports.gate.GateVerdict.Outcome;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * How often, and how soon, the gate finds a planted slow-down; and how often it finds one that
 * isn't there.
 */
final class GateRows {
  private static final int RUNS = 10;
  private static final String WORK = "[cpu: 1ms, wait: 2ms, cpu: 1ms]";
  private static final String EMPTY = "[]";
  private static final String SCENARIO =
      """
      name: planted
      server: {cores: 1}
      contenders:
        - {name: before, model: planted}
        - {name: after, model: planted, rounds: %d}
      requests: [{name: request, steps: %s}]
      load: {users: 32, duration: 1s}
      """;

  private record Gated(Outcome outcome, double seconds, int pairs, double changePct) {}

  private GateRows() {}

  static List<Row> small(Site site) throws IOException {
    return caught("+1% CPU on 1+2+1", gate(site, "small", WORK, 0.01, RUNS, "0.5%", "5m"), 90, 45);
  }

  static List<Row> empty(Site site) throws IOException {
    return caught(
        "+10% CPU on the empty request",
        gate(site, "empty", EMPTY, 0.1, RUNS, "5%", "5m"), 300, 120);
  }

  /**
   * Half with the defaults, and half with a threshold far inside the noise, where only the interval
   * prevents an alarm.
   */
  static List<Row> same(Site site) throws IOException {
    List<Gated> runs = new ArrayList<>(gate(site, "same", WORK, 0, RUNS, "5%", "5m"));
    runs.addAll(gate(site, "same-empty", EMPTY, 0, RUNS, "0.5%", "40s"));
    return List.of(
        Target.atMost(1, 1, " of " + runs.size())
            .judge(
                "Gate's false alarms on identical code",
                (double) count(runs, Outcome.REGRESSION),
                count(runs, Outcome.PASS)
                    + " passed, "
                    + count(runs, Outcome.UNDECIDED)
                    + " undecided; "
                    + describe(runs)));
  }

  private static List<Row> caught(String what, List<Gated> runs, int mustSeconds, int aimSeconds) {
    double[] times =
        runs.stream()
            .mapToDouble(
                run -> run.outcome == Outcome.REGRESSION ? run.seconds : Double.POSITIVE_INFINITY)
            .sorted()
            .toArray();
    double ninth = times[RUNS - 2];
    return List.of(
        Target.atMost(mustSeconds, aimSeconds, " s")
            .judge(
                "Gate catches " + what + ", 9 times of 10 within",
                ninth,
                count(runs, Outcome.REGRESSION) + " of " + RUNS + " caught; " + describe(runs)));
  }

  private static long count(List<Gated> runs, Outcome outcome) {
    return runs.stream().filter(run -> run.outcome == outcome).count();
  }

  private static String describe(List<Gated> runs) {
    return "on average %s s, %s pairs, CPU %+.2f%%"
        .formatted(
            Row.number(mean(runs, Gated::seconds)),
            Row.number(mean(runs, Gated::pairs)),
            mean(runs, Gated::changePct));
  }

  private static double mean(List<Gated> runs, ToDoubleFunction<Gated> figure) {
    return runs.stream().mapToDouble(figure).average().orElseThrow();
  }

  private static List<Gated> gate(
      Site site, String name, String steps, double share, int runs, String threshold, String budget)
      throws IOException {
    Path file = site.folder().resolve(name + ".yaml");
    Files.writeString(file, SCENARIO.formatted(0, steps));
    if (share > 0) {
      Results sizing =
          site.run(name + "-sizing", file.toString(), "--only", "before", "--plugin", plugin())
              .results();
      double rounds =
          share * cpuMicros(sizing, "before") * sizing.environment().roundsPerMs() / 1e3;
      Files.writeString(file, SCENARIO.formatted(Math.round(rounds), steps));
      // Work that is added can cost more than its own time, so a pilot corrects its size.
      Results pilot =
          site.run(name + "-pilot", file.toString(), "--set", "rounds=5", "--plugin", plugin())
              .results();
      Files.writeString(
          file, SCENARIO.formatted(Math.round(rounds * share / change(pilot)), steps));
    }
    var gated = new ArrayList<Gated>();
    for (int seed = 1; seed <= runs; seed++) {
      Path out = site.folder().resolve(name + "-" + seed);
      double seconds =
          site.time(
              Set.of(0, 3, 4),
              "gate",
              file.toString(),
              "--plugin",
              plugin(),
              "--threshold",
              threshold,
              "--budget",
              budget,
              "--set",
              "seed=" + seed,
              "--out",
              out.toString());
      Results results = ResultsFile.read(out);
      GateVerdict verdict = GateVerdict.of(results);
      gated.add(new Gated(verdict.outcome(), seconds, verdict.pairs(), 100 * change(results)));
      System.err.println("  " + gated.getLast());
    }
    return gated;
  }

  private static double change(Results results) {
    return cpuMicros(results, "after") / cpuMicros(results, "before") - 1;
  }

  private static double cpuMicros(Results results, String name) {
    return RunRows.mean(
        results, m -> m.contender().equals(name), m -> Metric.CPU_PER_REQUEST.read(m, null));
  }

  private static String plugin() {
    return Path.of(
            URI.create(
                Planted.class.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toString();
  }
}

package cbench.benchmark;

import static cbench.benchmark.RunRows.cpuMicros;

import cbench.reports.gate.GateVerdict;
import cbench.reports.gate.GateVerdict.Outcome;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Measures how soon the gate finds a known slow-down, and how often it raises false alarms. */
final class GateRows {
  private static final int RUNS = 10;
  private static final String WORK = "[cpu: 1ms, wait: 2ms, cpu: 1ms]";
  private static final String EMPTY = "[]";
  private static final String SCENARIO =
      """
      name: planted
      server: {cores: 1}
      contenders:
        - {name: before, model: slowed-reactor}
        - {name: after, model: slowed-reactor, rounds: %d}
      requests: [{name: request, steps: %s}]
      load: {users: 32, duration: 1s}
      """;

  private record Gated(Outcome outcome, double seconds, int pairs, double changePct) {}

  private GateRows() {}

  static List<Row> small(Workspace workspace) throws IOException {
    return caught(
        "+1% CPU on 1+2+1", gate(workspace, "small", WORK, 0.01, RUNS, "0.5%", "5m"), 90, 45);
  }

  static List<Row> empty(Workspace workspace) throws IOException {
    return caught(
        "+10% CPU on the empty request",
        gate(workspace, "empty", EMPTY, 0.1, RUNS, "5%", "5m"), 300, 120);
  }

  /**
   * Gates identical code. Half of the runs have the defaults. The rest have a threshold far inside
   * the noise, where only the confidence interval prevents an alarm.
   */
  static List<Row> same(Workspace workspace) throws IOException {
    List<Gated> runs = new ArrayList<>(gate(workspace, "same", WORK, 0, RUNS, "5%", "5m"));
    runs.addAll(gate(workspace, "same-empty", EMPTY, 0, RUNS, "0.5%", "40s"));
    long passed = count(runs, Outcome.PASS);
    String beside =
        "%d passed, %d undecided; %s"
            .formatted(passed, count(runs, Outcome.UNDECIDED), describe(runs));
    double alarms = (double) count(runs, Outcome.REGRESSION);
    Target target = Target.atMost(1, 1, " of " + runs.size());
    return List.of(target.judge("Gate's false alarms on identical code", alarms, beside));
  }

  private static List<Row> caught(String what, List<Gated> runs, int mustSeconds, int aimSeconds) {
    double[] times =
        runs.stream()
            .mapToDouble(
                run -> run.outcome == Outcome.REGRESSION ? run.seconds : Double.POSITIVE_INFINITY)
            .sorted()
            .toArray();
    String title = "Gate catches " + what + ", 9 times of 10 within";
    String beside = count(runs, Outcome.REGRESSION) + " of " + RUNS + " caught; " + describe(runs);
    return List.of(
        Target.atMost(mustSeconds, aimSeconds, " s").judge(title, times[RUNS - 2], beside));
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
      Workspace workspace,
      String name,
      String steps,
      double share,
      int runs,
      String threshold,
      String budget)
      throws IOException {
    Path file = workspace.folder().resolve(name + ".yaml");
    Files.writeString(file, SCENARIO.formatted(0, steps));
    if (share > 0) {
      Results sizing =
          workspace
              .run(name + "-sizing", file.toString(), "--only", "before", "--plugin", plugin())
              .results();
      double rounds =
          share * cpuMicros(sizing, "before") * sizing.environment().roundsPerMs() / 1e3;
      Files.writeString(file, SCENARIO.formatted(Math.round(rounds), steps));
      // Work that is added can cost more than its own time, so a pilot corrects its size.
      Results pilot =
          workspace
              .run(name + "-pilot", file.toString(), "--set", "rounds=5", "--plugin", plugin())
              .results();
      Files.writeString(
          file, SCENARIO.formatted(Math.round(rounds * share / change(pilot)), steps));
    }
    var gated = new ArrayList<Gated>();
    for (int seed = 1; seed <= runs; seed++) {
      Path out = workspace.folder().resolve(name + "-" + seed);
      double seconds =
          workspace.time(
              Set.of(0, 3, 4),
              "gate",
              file.toString(),
              "--plugin=" + plugin(),
              "--threshold=" + threshold,
              "--budget=" + budget,
              "--set=seed=" + seed,
              "--out=" + out);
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

  private static String plugin() {
    var jar = SlowedReactor.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(jar.toString())).toString();
  }
}

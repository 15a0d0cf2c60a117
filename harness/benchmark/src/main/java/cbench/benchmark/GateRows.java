package cbench.benchmark;

import static cbench.benchmark.RunRows.cpuMicros;

import cbench.reports.gate.GateVerdict.Outcome;
import cbench.results.Results;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Measures how soon the gate finds a known slow-down, and how often it raises false alarms. */
final class GateRows {

  private static final String WORK = "[cpu: 1ms, wait: 2ms, cpu: 1ms]";
  private static final String EMPTY = "[]";

  /** The reactor is a plug-in here, but it keeps the collector and heap of the built-in one. */
  private static final String SCENARIO =
      """
      name: planted
      server: {cores: 1}
      contenders:
        - {name: before, model: slowed-reactor, jvm: &heap [-XX:+UseSerialGC, -Xms32m, -Xmn16m]}
        - {name: after, model: slowed-reactor, jvm: *heap, rounds: %d}
      requests: [{name: request, steps: %s}]
      load: {users: 32, duration: 1s}
      """;

  private GateRows() {}

  static List<Row> small(Workspace workspace) throws IOException {
    return List.of(
        GateRun.caughtWithin(
            "+1% CPU on 1+2+1", gate(workspace, "small", WORK, 0.01, "0.5%", "5m"), 45, 25));
  }

  static List<Row> empty(Workspace workspace) throws IOException {
    return List.of(
        GateRun.caughtWithin(
            "+10% CPU on the empty request",
            gate(workspace, "empty", EMPTY, 0.1, "5%", "5m"), 300, 120));
  }

  /**
   * Gates identical code. Half of the runs have the defaults. The rest have a threshold far inside
   * the noise, where only the confidence interval prevents an alarm.
   */
  static List<Row> same(Workspace workspace) throws IOException {
    List<GateRun> defaults = gate(workspace, "same", WORK, 0, "5%", "5m");
    var runs = new ArrayList<>(defaults);
    runs.addAll(gate(workspace, "same-empty", EMPTY, 0, "0.5%", "40s"));
    long passed = GateRun.count(runs, Outcome.PASS);
    String beside =
        "%d passed, %d undecided; %s"
            .formatted(passed, GateRun.count(runs, Outcome.UNDECIDED), GateRun.describe(runs));
    double alarms = (double) GateRun.count(runs, Outcome.REGRESSION);
    Target target = Target.atMost(1, 1, " of " + runs.size());
    return List.of(
        target.judge("Gate's false alarms on identical code", alarms, beside),
        GateRun.mostly(
            "Gate passes identical code on 1+2+1", defaults, run -> run.ended(Outcome.PASS)));
  }

  /**
   * Plants each kind of fault in a small server, and wants the gate to name the figure that shows
   * it.
   */
  static List<Row> kinds(Workspace workspace) throws IOException {
    var rows = new ArrayList<Row>();
    for (FaultyServer.Fault fault : FaultyServer.Fault.values()) {
      String name = fault.name().toLowerCase(Locale.ROOT);
      Path file = Files.writeString(workspace.folder().resolve(name + ".yaml"), fault.scenario());
      rows.add(
          GateRun.mostly(
              "Gate catches " + fault.description,
              GateRun.repeat(workspace, name, file),
              run -> run.blames(fault.figure)));
    }
    return rows;
  }

  private static List<GateRun> gate(
      Workspace workspace, String name, String steps, double share, String threshold, String budget)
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
    return GateRun.repeat(
        workspace,
        name,
        file,
        "--plugin=" + plugin(),
        "--threshold=" + threshold,
        "--budget=" + budget);
  }

  private static double change(Results results) {
    return cpuMicros(results, "after") / cpuMicros(results, "before") - 1;
  }

  private static String plugin() {
    var jar = SlowedReactor.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(jar.toString())).toString();
  }
}

package cbench.benchmark;

import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import cbench.harness.assess.Assessment;
import cbench.harness.channel.RoleProcess;
import cbench.harness.data.DataStore;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.rig.FixedDelayServer;
import cbench.harness.rig.Rig;
import cbench.harness.work.RequestMix;
import cbench.results.metrics.Histograms;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs a generator as {@code cbench run} does, in one JVM for all its loads. */
final class RoleTool implements LoadTool {
  private final String name;
  private final RoleProcess role;

  private RoleTool(Workspace workspace, String name, List<String> command) throws IOException {
    this.name = name;
    role = workspace.onClientCore(() -> new RoleProcess(name, command, workspace.folder()));
    // It warms up before its first call returns, which must not fall in another tool's turn.
    try (var server = new FixedDelayServer(workspace.serverCore(), Duration.ZERO)) {
      start(server, 0, 64, 1).await();
    } catch (RuntimeException e) {
      role.close();
      throw e;
    }
  }

  static RoleTool gatling(Workspace workspace) throws IOException {
    return new RoleTool(
        workspace,
        "Gatling",
        Installation.command(
            Installation.classpath("harness/gatling"),
            "cbench.harness.gatling.GatlingGenerator",
            List.of("--add-opens=java.base/java.lang=ALL-UNNAMED")));
  }

  static RoleTool ours(Workspace workspace) throws IOException {
    return new RoleTool(
        workspace,
        "cbench",
        Rig.command(new Rig.Setup(workspace.clientCore(), true, false).arguments()));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Running start(FixedDelayServer server, int rate, int connections, int seconds) {
    return start(
        LoadSpec.Target.steps(server.port(), RequestMix.of(List.of(), 1), false),
        rate,
        connections,
        seconds);
  }

  /** Starts a load. One of {@code http} requests fails unless each passes its checks. */
  Running start(LoadSpec.Target target, int rate, int connections, int seconds) {
    DataStore.fill(role.role(DataStore.class), target.values().data());
    Generator generator = role.role(Generator.class);
    generator.prepare(
        new LoadSpec(
            target,
            rate > 0 ? LoadSpec.Pace.ofRate(rate, false) : LoadSpec.Pace.ofUsers(connections),
            new LoadSpec.Timing(0, seconds * 1_000_000_000L, 10_000_000_000L),
            new LoadSpec.Connections(connections, connections, 0, 1),
            1));
    Supplier<Double> medianMicros =
        () -> {
          generator.go();
          Tally tally = generator.collect();
          if (!target.sendsSteps() && !tally.errors().isEmpty()) {
            throw new CannotMeasure(name + " had failures: " + Assessment.errors(tally));
          }
          return Histograms.decode(tally.kinds().getFirst().latency()).getValueAtPercentile(50)
              / 1e3;
        };
    return new Running(role.handle(), CompletableFuture.supplyAsync(medianMicros));
  }

  @Override
  public void close() {
    role.close();
  }
}

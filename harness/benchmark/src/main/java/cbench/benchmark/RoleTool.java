package cbench.benchmark;

import cbench.harness.Installation;
import cbench.harness.channel.RoleProcess;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.rig.FixedDelayServer;
import cbench.harness.work.RequestMix;
import cbench.results.metrics.Histograms;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs Gatling through the driver of {@code run --driver gatling}, in one JVM for all loads. */
final class GatlingTool implements LoadTool {
  private static final String MAIN = "cbench.harness.gatling.GatlingGenerator";

  private final RoleProcess role;

  GatlingTool(Workspace workspace) throws IOException {
    List<String> command =
        Installation.command(
            Installation.classpath("harness/gatling"),
            MAIN,
            List.of("--add-opens=java.base/java.lang=ALL-UNNAMED"));
    role = workspace.onClientCore(() -> new RoleProcess("gatling", command, workspace.folder()));
    // It warms up before its first call returns, which must not fall in another tool's turn.
    try (var server = new FixedDelayServer(workspace.serverCore(), Duration.ZERO)) {
      start(server, 0, 64, 1).await();
    } catch (RuntimeException e) {
      role.close();
      throw e;
    }
  }

  @Override
  public String name() {
    return "Gatling";
  }

  @Override
  public Running start(FixedDelayServer server, int rate, int connections, int seconds) {
    Generator generator = role.role(Generator.class);
    generator.prepare(
        new LoadSpec(
            LoadSpec.Target.steps(server.port(), RequestMix.of(List.of(), 1), false),
            rate > 0 ? LoadSpec.Pace.ofRate(rate, false) : LoadSpec.Pace.ofUsers(connections),
            new LoadSpec.Timing(0, seconds * 1_000_000_000L, 10_000_000_000L),
            new LoadSpec.Connections(connections, connections, 0, 1),
            1));
    Supplier<Double> medianMicros =
        () -> {
          generator.go();
          String latency = generator.collect().kinds().getFirst().latency();
          return Histograms.decode(latency).getValueAtPercentile(50) / 1e3;
        };
    return new Running(role.handle(), CompletableFuture.supplyAsync(medianMicros));
  }

  @Override
  public void close() {
    role.close();
  }
}

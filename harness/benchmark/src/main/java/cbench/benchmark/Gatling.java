package cbench.benchmark;

import cbench.harness.Installation;
import cbench.harness.channel.RoleProcess;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.RequestMix;
import cbench.results.Load;
import cbench.results.metrics.Histograms;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Gatling, through the driver that {@code run --driver gatling} uses. One JVM serves every load.
 */
final class Gatling implements Client {
  private static final String MAIN = "cbench.harness.gatling.GatlingGenerator";

  private final RoleProcess role;
  private final ProcessHandle process;

  Gatling(Site site) throws IOException {
    List<String> command =
        Installation.command(
            Installation.classpath("harness/gatling"),
            MAIN,
            List.of("--add-opens=java.base/java.lang=ALL-UNNAMED"));
    List<ProcessHandle> before = ProcessHandle.current().children().toList();
    role = site.onClientCore(() -> new RoleProcess("gatling", command, site.folder()));
    process =
        ProcessHandle.current()
            .children()
            .filter(child -> !before.contains(child))
            .findAny()
            .orElseThrow(Load::ended);
    // It rehearses before its first call returns, which must not fall in another tool's turn.
    try (var server = new Reference(site.serverCore(), Duration.ZERO)) {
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
  public Load start(Reference server, int rate, int connections, int seconds) {
    Generator generator = role.role(Generator.class);
    generator.prepare(
        new LoadSpec(
            LoadSpec.Target.steps(server.port(), RequestMix.of(List.of(), 1), false),
            rate > 0 ? LoadSpec.Pace.ofRate(rate, false) : LoadSpec.Pace.ofUsers(connections),
            new LoadSpec.Timing(0, seconds * 1_000_000_000L, 10_000_000_000L),
            new LoadSpec.Connections(connections, connections, 0, 1),
            1));
    return new Load(
        process,
        CompletableFuture.supplyAsync(
            () -> {
              generator.go();
              String latency = generator.collect().kinds().getFirst().latency();
              return Histograms.decode(latency).getValueAtPercentile(50) / 1e3;
            }));
  }

  @Override
  public void close() {
    role.close();
  }
}

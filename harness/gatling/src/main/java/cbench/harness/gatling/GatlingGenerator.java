package cbench.harness.gatling;

import static java.util.Objects.requireNonNull;

import cbench.harness.CannotMeasure;
import cbench.harness.channel.RoleServer;
import cbench.harness.data.DataStore;
import cbench.harness.data.DataTables;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.load.Tls;
import io.gatling.app.Gatling$;
import io.gatling.commons.util.GatlingVersion$;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The {@link Generator} role. Each load is a simulation of its own, with new connections. */
public final class GatlingGenerator implements Generator {
  private @Nullable Dispatcher dispatcher;
  private CompletableFuture<?> simulation = CompletableFuture.completedFuture(0);
  private final DataTables tables = new DataTables();
  private boolean warm;

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    // With one event loop, sending and recording need no locks.
    System.setProperty("io.netty.eventLoopThreads", "1");
    skipVersionCheck();
    var generator = new GatlingGenerator();
    RoleServer.serve(Map.of(Generator.class, generator, DataStore.class, generator.tables));
  }

  @Override
  public void prepare(LoadSpec spec) {
    Tls tls = spec.target().tls();
    if (tls.insecure() || tls.cacert() != null || tls.cert() != null) {
      throw new CannotMeasure(
          "the Gatling driver does not support insecure, cacert, cert or key; use cbench's own");
    }
    if (!warm) {
      warm = true;
      GatlingWarmUp.run(this);
    }
    end();
    var started = new CompletableFuture<Dispatcher>();
    LoadSimulation.stage(spec, tables, started);
    String[] arguments = {"--simulation", LoadSimulation.class.getName(), "--no-reports"};
    simulation =
        CompletableFuture.supplyAsync(
            () -> Gatling$.MODULE$.fromArgs(arguments), task -> new Thread(task).start());
    dispatcher = await(started);
    await(dispatcher.connect());
  }

  @Override
  public void go() {
    await(requireNonNull(dispatcher).start());
  }

  @Override
  public Tally collect() {
    Dispatcher finished = requireNonNull(dispatcher);
    end();
    return finished.tally();
  }

  private void end() {
    if (dispatcher != null) {
      dispatcher.exit();
      dispatcher = null;
      simulation.join();
    }
  }

  private <T> T await(CompletableFuture<T> step) {
    CompletableFuture.anyOf(step, simulation).join();
    if (!step.isDone()) {
      throw new IllegalStateException("Gatling ended before its load did");
    }
    return step.join();
  }

  /**
   * Gatling asks a public repository for its latest release, and has no setting against that. This
   * marks the answer as known already. Should the fields change, Gatling is not started at all.
   */
  private static void skipVersionCheck() throws ReflectiveOperationException {
    for (var entry : Map.of("LatestRelease", scala.Option.empty(), "bitmap$0", true).entrySet()) {
      Field field = GatlingVersion$.class.getDeclaredField(entry.getKey());
      field.setAccessible(true);
      field.set(null, entry.getValue());
    }
  }
}

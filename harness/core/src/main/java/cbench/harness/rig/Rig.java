package cbench.harness.rig;

import cbench.harness.Installation;
import cbench.harness.backend.Backend;
import cbench.harness.backend.BackendServer;
import cbench.harness.channel.RoleServer;
import cbench.harness.data.DataStore;
import cbench.harness.data.DataTables;
import cbench.harness.generator.NettyGenerator;
import cbench.harness.io.Loop;
import cbench.harness.io.Transport;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.os.Linux;
import cbench.harness.work.Demand;
import cbench.harness.work.RequestMix;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The generator and the backend on the harness's CPUs. With one CPU they share a loop; with more,
 * each loop has a CPU to itself.
 */
public final class Rig implements AutoCloseable {
  /** The calibration runs meanwhile on another core. Tests that time nothing shorten this. */
  private static final Duration WARM_UP =
      Duration.ofMillis(Long.getLong("cbench.warmUpMillis", 2000));

  /** Fewer connections cannot keep a loop busy. */
  private static final int CONNECTIONS_PER_LOOP = 16;

  private final Map<Integer, Loop> loops = new ConcurrentHashMap<>();
  private final DataTables tables = new DataTables();
  private final Transport transport;
  private final Setup setup;

  /**
   * Where and how the loops run.
   *
   * @param cpus one for each loop that there may be
   * @param pinned whether to pin to those CPUs; otherwise only their number matters
   * @param spin whether the loops may spin, because nothing else needs those CPUs
   */
  public record Setup(List<Integer> cpus, boolean pinned, boolean spin) {
    public List<String> arguments() {
      return Stream.concat(Stream.of(pinned, spin), cpus.stream()).map(String::valueOf).toList();
    }
  }

  /** The role through which a run asks about the rig's loops, and controls them. */
  public interface Control {
    String transport();

    /** Makes loops that may spin park instead, or spin again. */
    void park(boolean on);
  }

  public Rig(Setup setup, Transport transport) {
    this.setup = setup;
    this.transport = transport;
  }

  /** Returns the command that starts a rig here, given a {@link Setup#arguments}. */
  public static List<String> command(List<String> arguments) {
    List<String> java =
        Installation.command(
            Rig.class,
            "-Xms96m",
            // A usual measurement does not fill this young generation, and so has no collection.
            "-Xmn48m",
            // There is an argument for each CPU, whose loop keeps histograms of its own.
            "-Xmx" + (2048 + 32 * arguments.size()) + "m",
            // With one thread for each compiler, none starts later that CompilerThreads would miss.
            "-XX:CICompilerCount=2");
    return Stream.concat(java.stream(), arguments.stream()).toList();
  }

  public static void main(String[] arguments) throws IOException {
    List<Integer> cpus = Stream.of(arguments).skip(2).map(Integer::valueOf).toList();
    var setup =
        new Setup(cpus, Boolean.parseBoolean(arguments[0]), Boolean.parseBoolean(arguments[1]));
    if (setup.pinned()) {
      Linux.pinProcess(cpus);
    }
    var rig = new Rig(setup, Transport.best());
    Control control =
        new Control() {
          @Override
          public String transport() {
            return rig.transport.label();
          }

          @Override
          public void park(boolean on) {
            rig.loops.values().forEach(loop -> loop.spin(setup.spin() && !on));
          }
        };
    Backend backend = rig.backend();
    GeneratorWarmUp.steps(rig, backend, WARM_UP);
    var generator =
        new NettyGenerator(rig::loop, spec -> generatorLoops(cpus.size(), spec), rig.tables);
    RoleServer.serve(
        Map.of(
            Generator.class,
            generator,
            DataStore.class,
            rig.tables,
            Backend.class,
            backend,
            Control.class,
            control));
  }

  /**
   * Returns the most loops that the generator may have on that many CPUs. The last CPU is left to
   * the backend only if the requests' steps call it.
   */
  static int generatorLoops(int cpus, LoadSpec spec) {
    RequestMix mix = spec.target().mix();
    boolean callsBackend = mix != null && Demand.BACKEND.kinds().stream().anyMatch(mix::uses);
    return Math.clamp(
        Math.ceilDiv(spec.connections().most(), CONNECTIONS_PER_LOOP),
        1,
        Math.max(1, callsBackend ? cpus - 1 : cpus));
  }

  /** Creates a generator on the first {@code mostLoops} CPUs. */
  public Generator generator(int mostLoops) {
    return new NettyGenerator(this::loop, _ -> mostLoops, tables);
  }

  /** Returns the data files that its generators draw from. */
  public DataTables tables() {
    return tables;
  }

  /** Creates a backend on the last CPU. */
  Backend backend() {
    return new BackendServer(loop(setup.cpus().size() - 1));
  }

  @Override
  public void close() {
    loops.values().forEach(Loop::close);
  }

  Loop loop(int index) {
    // A loop that parks is better left for the kernel to place.
    List<Integer> cpus =
        setup.pinned() && setup.spin() ? List.of(setup.cpus().get(index)) : List.of();
    return loops.computeIfAbsent(index, _ -> new Loop(transport, cpus, setup.spin()));
  }
}

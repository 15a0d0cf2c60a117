package cbench.harness.rig;

import cbench.api.Step;
import cbench.harness.backend.Backend;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.Demand;
import cbench.harness.work.RequestMix;
import cbench.harness.work.ScaledRequests;
import cbench.results.Load;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Distribution;
import cbench.scenarios.RequestKind;
import cbench.scenarios.StepSpec;
import io.netty.channel.Channel;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Gets the rig's own code compiled, against an {@link StubServer} on its own loop. Without this,
 * the first seconds of a measurement would time the generator's interpreter.
 */
final class GeneratorWarmUp {
  private static final long BURST_NANOS = 60_000_000;
  private static final long GLANCE_NANOS = 20_000_000;

  /** The optimising compiler takes a method up after about this many calls. */
  private static final long ENOUGH_REQUESTS = 20_000;

  private final Generator generator;
  private final long deadline;

  private GeneratorWarmUp(Rig rig, Duration bound) {
    this.generator = rig.generator(1);
    this.deadline = System.nanoTime() + bound.toNanos();
  }

  /** Plain requests in one kind of loop, as {@link StandaloneLoad} sends them. */
  static void plain(Rig rig, boolean closed, Duration bound) {
    var rehearsal = new GeneratorWarmUp(rig, bound);
    Channel listener = rig.loop(0).listen(StubServer::plain);
    var target = LoadSpec.Target.get(URI.create("http://127.0.0.1:" + port(listener)));
    rehearsal.repeat(
        target,
        List.of(closed ? LoadSpec.Pace.ofUsers(16) : LoadSpec.Pace.ofRate(40_000, false)),
        () -> {});
    listener.close().awaitUninterruptibly();
  }

  /** Step requests that call the backend, in both kinds of loop, as a run sends them. */
  static void steps(Rig rig, Backend backend, Duration bound) {
    var rehearsal = new GeneratorWarmUp(rig, bound);
    int backendPort = backend.open("127.0.0.1", List.of(BackendSpec.healthy(null)));
    Channel listener = rig.loop(0).listen(() -> StubServer.calling(rig.loop(0), backendPort));
    List<StepSpec> fixed =
        Stream.of(Step.Kind.CPU, Step.Kind.WAIT, Step.Kind.CPU)
            .map(kind -> new StepSpec(kind, Distribution.fixed(1e6), List.of()))
            .toList();
    RequestMix mix = RequestMix.of(fixed, 1e5);
    // A warm-up's steps are drawn for each request, and a measurement's often are not.
    var kinds =
        List.of(
            new RequestKind("fixed", 1, fixed),
            ScaledRequests.of(mix.kinds(), 3_000, 30_000).getFirst());
    rehearsal.repeat(
        LoadSpec.Target.steps(
            port(listener), new RequestMix(kinds, 1e5, 1, List.of(Demand.CPU)), false),
        List.of(
            LoadSpec.Pace.ofUsers(16),
            LoadSpec.Pace.open(
                new Load.Phases(List.of(new Load.Phase(2_000, 0.03), new Load.Phase(4_000, 0.03))),
                true),
            LoadSpec.Pace.ofUsers(8),
            LoadSpec.Pace.ofRate(20_000, false)),
        backend::account);
    listener.close().awaitUninterruptibly();
  }

  private void repeat(LoadSpec.Target target, List<LoadSpec.Pace> paces, Runnable afterBurst) {
    long served = 0;
    for (int burst = 0; System.nanoTime() < deadline; burst++) {
      generator.prepare(
          new LoadSpec(
              target,
              paces.get(burst % paces.size()),
              new LoadSpec.Timing(BURST_NANOS / 10, BURST_NANOS, BURST_NANOS),
              new LoadSpec.Connections(8, 16, 0, 1),
              burst));
      generator.go();
      served += generator.collect().span().ok();
      afterBurst.run();
      if (served >= ENOUGH_REQUESTS && !restWhileCompiling()) {
        return;
      }
    }
  }

  /** Leaves the CPU to the compilers, and returns whether they wanted it. */
  private boolean restWhileCompiling() {
    var process =
        (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    int glances = 0;
    for (long before = -1;
        before != process.getProcessCpuTime() && System.nanoTime() < deadline;
        glances++) {
      before = process.getProcessCpuTime();
      LockSupport.parkNanos(GLANCE_NANOS);
    }
    return glances > 2;
  }

  private static int port(Channel listener) {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }
}

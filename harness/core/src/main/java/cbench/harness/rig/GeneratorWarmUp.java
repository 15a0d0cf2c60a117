package cbench.harness.rig;

import cbench.api.Step;
import cbench.harness.backend.Backend;
import cbench.harness.io.Loop;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoadSpec.Pace;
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
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Gets the generator's and the backend's code compiled, by sending load to a {@link StubServer}.
 * Without this, the first seconds of a measurement would time the generator's interpreter.
 */
final class GeneratorWarmUp {
  private static final long PASS_NANOS = 60_000_000;
  private static final long POLL_NANOS = 20_000_000;

  /** The optimising compiler takes a method up after about this many calls. */
  private static final long ENOUGH_REQUESTS = 20_000;

  private final Generator generator;
  private final long deadline;

  private GeneratorWarmUp(Rig rig, Duration bound) {
    this.generator = rig.generator(1);
    this.deadline = System.nanoTime() + bound.toNanos();
  }

  /** Sends plain requests in an open or a closed loop, as {@link StandaloneLoad} does. */
  static void plain(Rig rig, boolean closed, boolean reconnects, Duration bound) {
    Channel listener = rig.loop(0).listen(StubServer::plain);
    LoadSpec.Target target =
        LoadSpec.Target.get(URI.create("http://127.0.0.1:" + Loop.port(listener)))
            .withHeaders(reconnects ? List.of("Connection: close") : List.of());
    Pace pace = closed ? Pace.ofUsers(16) : Pace.ofRate(reconnects ? 10_000 : 40_000, false);
    new GeneratorWarmUp(rig, bound).repeat(target, List.of(pace), () -> {});
    listener.close().awaitUninterruptibly();
  }

  /** Sends step requests that call the backend, in open and closed loops, as a run does. */
  static void steps(Rig rig, Backend backend, Duration bound) {
    var warmUp = new GeneratorWarmUp(rig, bound);
    int backendPort = backend.open("127.0.0.1", List.of(BackendSpec.healthy(null)));
    Channel listener = rig.loop(0).listen(() -> StubServer.calling(rig.loop(0), backendPort));
    List<StepSpec> fixed =
        Stream.of(Step.Kind.CPU, Step.Kind.WAIT, Step.Kind.CPU)
            .map(kind -> new StepSpec(kind, Distribution.fixed(1e6), List.of()))
            .toList();
    // A warm-up's steps are drawn for each request, and a measurement's often are not.
    RequestKind drawn =
        ScaledRequests.of(RequestMix.of(fixed, 1e5).kinds(), 3_000, 30_000).getFirst();
    var kinds = List.of(new RequestKind("fixed", 1, fixed), drawn);
    var mix = new RequestMix(kinds, 1e5, 1, List.of(Demand.CPU));
    var phases = new Load.Phases(List.of(new Load.Phase(2_000, 0.03), new Load.Phase(4_000, 0.03)));
    warmUp.repeat(
        LoadSpec.Target.steps(Loop.port(listener), mix, false),
        List.of(
            Pace.ofUsers(16), Pace.open(phases, true), Pace.ofUsers(8), Pace.ofRate(20_000, false)),
        backend::account);
    listener.close().awaitUninterruptibly();
  }

  private void repeat(LoadSpec.Target target, List<Pace> paces, Runnable afterPass) {
    var timing = new LoadSpec.Timing(PASS_NANOS / 10, PASS_NANOS, PASS_NANOS);
    var connections = new LoadSpec.Connections(8, 16, 0, 1);
    long served = 0;
    for (int pass = 0; System.nanoTime() < deadline; pass++) {
      generator.prepare(
          new LoadSpec(target, paces.get(pass % paces.size()), timing, connections, pass));
      generator.go();
      served += generator.collect().span().ok();
      afterPass.run();
      if (served >= ENOUGH_REQUESTS && !restWhileCompiling()) {
        return;
      }
    }
  }

  /** Leaves the CPU to the compilers, and returns whether they wanted it. */
  private boolean restWhileCompiling() {
    var process =
        (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    int polls = 0;
    for (long before = -1;
        before != process.getProcessCpuTime() && System.nanoTime() < deadline;
        polls++) {
      before = process.getProcessCpuTime();
      LockSupport.parkNanos(POLL_NANOS);
    }
    return polls > 2;
  }
}

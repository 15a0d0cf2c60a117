package cbench.harness.gatling;

import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.rig.FixedDelayServer;
import cbench.harness.work.RequestMix;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;

/** Gets Gatling's code compiled by sending load to a server in this process. */
final class GatlingWarmUp {
  private static final long PASS_NANOS = 400_000_000;
  private static final long BOUND_NANOS = 12_000_000_000L;

  /** The warm-up ends after a pass in which the compilers worked for no longer than this. */
  private static final long QUIET_MILLIS = 80;

  private GatlingWarmUp() {}

  static void run(Generator generator) {
    var compiler = ManagementFactory.getCompilationMXBean();
    try (var server = new FixedDelayServer(List.of(), Duration.ZERO)) {
      var target = LoadSpec.Target.steps(server.port(), RequestMix.of(List.of(), 1), false);
      var connections = new LoadSpec.Connections(16, 16, 0, 1);
      long deadline = System.nanoTime() + BOUND_NANOS;
      long compiled;
      do {
        compiled = compiler.getTotalCompilationTime();
        for (var pace : List.of(LoadSpec.Pace.ofUsers(16), LoadSpec.Pace.ofRate(1000, true))) {
          var timing =
              new LoadSpec.Timing(0, pace.closed() ? PASS_NANOS : PASS_NANOS / 4, BOUND_NANOS);
          generator.prepare(new LoadSpec(target, pace, timing, connections, 0));
          generator.go();
          generator.collect();
        }
      } while (compiler.getTotalCompilationTime() - compiled > QUIET_MILLIS
          && System.nanoTime() < deadline);
    }
  }
}

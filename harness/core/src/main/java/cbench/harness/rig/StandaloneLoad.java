package cbench.harness.rig;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import cbench.harness.CannotMeasure;
import cbench.harness.assess.Assessment;
import cbench.harness.assess.MeasurementContext;
import cbench.harness.assess.Observation;
import cbench.harness.data.DataStore;
import cbench.harness.dynamic.Values;
import cbench.harness.generator.NettyGenerator;
import cbench.harness.io.Transport;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.RequestTemplate;
import cbench.harness.load.Tally;
import cbench.harness.os.Machine;
import cbench.harness.plan.DescriptorCheck;
import cbench.harness.plan.Stage;
import cbench.harness.trial.Trial;
import cbench.results.Measurement.Caution;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs the generator in this process, against a server of which only the address is known.
 *
 * @param connections null for as many as are needed, which goes for {@code loops} too
 * @param park whether to park even where a core is free for spinning
 */
public record StandaloneLoad(
    LoadSpec.Target target,
    LoadSpec.Pace pace,
    @Nullable Integer connections,
    @Nullable Integer loops,
    boolean park) {

  /** This many users keep one loop busy. */
  private static final int USERS_PER_LOOP = 64;

  /** Every run compiles for up to this long, which holds back no server. */
  private static final long LEAST_COMPILING_MILLIS = 1_500;

  /** Warms up and measures. After an {@code interruption}, the window is what it had reached. */
  public Trial.Measured measure(
      Duration warmup, Duration duration, Duration timeout, CompletableFuture<?> interruption) {
    Machine machine = Machine.detect();
    LoadSpec.Connections wanted = connections(machine);
    DescriptorCheck.check(machine, wanted.initial(), 0, 1);
    int used = Math.min(machine.usableCpus(), wanted.loops());
    // A closed loop has no schedule to keep, and a spinner must leave a core for a local server.
    boolean spin = !park && !pace.closed() && machine.quota() == null && used < Machine.online();
    try (var rig = new Rig(new Rig.Setup(machine.cpus(), false, spin), Transport.best())) {
      DataStore.fill(rig.tables(), target.values().data());
      var generator = new NettyGenerator(rig::loop, _ -> used, rig.tables());
      boolean reconnects = RequestTemplate.of(target).getFirst().getFirst().closes();
      GeneratorWarmUp.plain(rig, pace.closed(), reconnects, Duration.ofMillis(1500));
      long numbers = 0;
      if (warmup.isPositive()) {
        generator.prepare(spec(warmup.toNanos(), timeout, wanted, 0));
        generator.goUntil(interruption);
        numbers = generator.collect().dynamic().numbersUsed();
      }
      if (interruption.isDone()) {
        throw new CannotMeasure("interrupted before the measurement began");
      }
      generator.prepare(spec(duration.toNanos(), timeout, wanted, numbers));
      CompilationMXBean compilers = ManagementFactory.getCompilationMXBean();
      long compiledBefore = compilers.getTotalCompilationTime();
      long window = generator.goUntil(interruption);
      Caution[] cautions =
          compilingCautions(compilers.getTotalCompilationTime() - compiledBefore, window);
      LoadSpec spec = spec(window, timeout, wanted, numbers);
      Tally tally = generator.collect();
      // The query and the user may be secrets.
      URI url = target.url();
      String name =
          url.getScheme()
              + "://"
              + target.host()
              + ":"
              + target.port()
              + url.getRawPath()
              + target.kinds().stream()
                  .map(kind -> requireNonNull(kind.http()).path().written().split("[?]", 2)[0])
                  .collect(joining());
      return new Trial.Measured(
          Assessment.of(
              MeasurementContext.outside(name, pace.load(), cautions),
              new Observation(spec, tally, null, null, null, List.of())),
          tally);
    }
  }

  /** Warns of compiling in the window. The warm-up skips TLS, to stay short. */
  static Caution[] compilingCautions(long compilingMillis, long windowNanos) {
    if (compilingMillis < Math.max(LEAST_COMPILING_MILLIS, windowNanos / 1_000_000 / 3)) {
      return new Caution[0];
    }
    String message =
        "the generator's own code was being compiled for %d ms; --warmup 5s gets that done first"
            .formatted(compilingMillis);
    return new Caution[] {new Caution(Caution.Kind.HARNESS_BOUND, message)};
  }

  private LoadSpec.Connections connections(Machine machine) {
    int needed =
        pace.closed()
            ? Math.ceilDiv(pace.users(), USERS_PER_LOOP)
            : NettyGenerator.loopsFor(pace.rate());
    int count = loops == null ? needed : loops;
    if (pace.closed()) {
      int most = Math.min(pace.users(), connections == null ? Integer.MAX_VALUE : connections);
      return new LoadSpec.Connections(most, most, 0, count);
    }
    if (connections != null) {
      return new LoadSpec.Connections(connections, connections, 0, count);
    }
    int most = Math.min(Stage.MOST_CONNECTIONS, DescriptorCheck.spareConnections(machine, 0, 1));
    return new LoadSpec.Connections(
        Math.clamp((long) pace.rate() / 100, 1, Math.min(most, 64)), most, 0, count);
  }

  /** The values go on after the {@code numbersUsed} by the warm-up. */
  private LoadSpec spec(
      long nanos, Duration timeout, LoadSpec.Connections wanted, long numbersUsed) {
    Values values = target.values();
    return new LoadSpec(
        target.withValues(values.withFirst(values.first() + numbersUsed)),
        pace,
        new LoadSpec.Timing(0, nanos, timeout.toNanos()),
        wanted,
        1);
  }
}

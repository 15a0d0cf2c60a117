package cbench.harness.generator;

import cbench.harness.CannotMeasure;
import cbench.harness.io.Loop;
import cbench.harness.load.FailureCause;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoopShare;
import cbench.harness.load.Recorder;
import cbench.harness.load.Tally;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@link Generator} role on this process's event loops. */
public final class NettyGenerator implements Generator {
  /** What one loop can send with room to spare. */
  private static final double RATE_PER_LOOP = 40_000;

  /** Shorter drives are warm-ups, which a pause does no harm. */
  private static final long WORTH_A_COLLECTION_NANOS = 500_000_000;

  /** Time for every loop to hear of a cut before it takes effect. */
  private static final long NOTICE_NANOS = 20_000_000;

  /** Time for the kernel to repeat a connection attempt that a full listen backlog dropped. */
  private static final long REDIAL_MILLIS = 1_200;

  private static final long GRACE_NANOS = 2_000_000_000;

  private final IntFunction<Loop> loops;
  private final ToIntFunction<LoadSpec> mostLoops;
  private List<LoopGenerator> lanes = List.of();
  private @Nullable IdleConnections crowd;
  private LoadSpec.Timing timing = new LoadSpec.Timing(0, 0, 0);
  private long startEpochMillis;

  /** {@code loops} gives the same loop for an index each time, and may start it on first use. */
  public NettyGenerator(IntFunction<Loop> loops, ToIntFunction<LoadSpec> mostLoops) {
    this.loops = loops;
    this.mostLoops = mostLoops;
  }

  /** The loops that a rate needs; an unknown one is infinite. */
  public static int loopsFor(double rate) {
    return (int) Math.max(1, Math.ceil(rate / RATE_PER_LOOP));
  }

  @Override
  public void prepare(LoadSpec spec) {
    close();
    LoadSpec.Connections wanted = spec.connections();
    int count =
        Math.max(1, Math.min(Math.min(mostLoops.applyAsInt(spec), wanted.loops()), wanted.most()));
    var dialler = Connector.of(spec);
    timing = spec.timing();
    lanes =
        IntStream.range(0, count)
            .mapToObj(
                i -> new LoopGenerator(spec, new LoopShare(i, count), loops.apply(i), dialler))
            .toList();
    crowd = new IdleConnections(spec, loops.apply(0), dialler);
    crowd.gather(Math.max(spec.timing().timeoutNanos(), 3_000_000_000L));
    connect();
    if (spec.timing().durationNanos() >= WORTH_A_COLLECTION_NANOS) {
      // The drive starts with an empty young generation, and its histograms are never copied.
      System.gc();
      loops.apply(0).quietenCompiler();
    }
  }

  /**
   * Waits for the initial connections for as long as more of them open. One is enough to begin
   * with, since a server may accept no more until those that it has have asked for something.
   */
  private void connect() {
    var dialled =
        CompletableFuture.allOf(
            lanes.stream().map(LoopGenerator::prepare).toArray(CompletableFuture<?>[]::new));
    int before;
    do {
      before = peakConnections();
      dialled.copy().completeOnTimeout(null, REDIAL_MILLIS, TimeUnit.MILLISECONDS).join();
    } while (!dialled.isDone() && (before == 0 || peakConnections() > before));
    Optional<FailureCause> refusal =
        lanes.stream().map(LoopGenerator::refusal).filter(Objects::nonNull).findAny();
    if (peakConnections() == 0 && refusal.isPresent()) {
      throw new CannotMeasure("cannot connect: " + refusal.get());
    }
  }

  private int peakConnections() {
    return lanes.stream().mapToInt(LoopGenerator::peakConnections).sum();
  }

  @Override
  public void go() {
    goUntil(new CompletableFuture<>());
  }

  /**
   * Like {@link #go}, but {@code interruption} ends the window. Requests then in flight get two
   * seconds at most. Returns the length that the window had.
   */
  public long goUntil(CompletableFuture<?> interruption) {
    long origin = Loop.now() + timing.settleNanos();
    startEpochMillis = System.currentTimeMillis() + timing.settleNanos() / 1_000_000;
    var running =
        CompletableFuture.allOf(
            lanes.stream().map(lane -> lane.start(origin)).toArray(CompletableFuture<?>[]::new));
    CompletableFuture.anyOf(running, interruption).join();
    if (running.isDone()) {
      return timing.durationNanos();
    }
    long end = Math.max(0, Loop.now() - origin) + NOTICE_NANOS;
    lanes.forEach(lane -> lane.cut(end, GRACE_NANOS));
    running.join();
    return Math.min(end, timing.durationNanos());
  }

  @Override
  public Tally collect() {
    double busyPct = lanes.stream().mapToDouble(LoopGenerator::busyPct).max().orElseThrow();
    int connections = peakConnections();
    return close().orElseThrow().tally(startEpochMillis, busyPct, connections);
  }

  private Optional<Recorder> close() {
    if (crowd == null) {
      return Optional.empty();
    }
    Recorder all = loops.apply(0).call(lanes.getFirst()::close);
    for (int i = 1; i < lanes.size(); i++) {
      all.add(loops.apply(i).call(lanes.get(i)::close));
    }
    int dropped = loops.apply(0).call(crowd::disperse);
    if (dropped > 0) {
      all.fault("the server closed " + dropped + " of the idle connections");
    }
    crowd = null;
    lanes = List.of();
    return Optional.of(all);
  }
}

package cbench.harness.generator;

import cbench.harness.CannotMeasure;
import cbench.harness.data.DataTables;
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
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@link Generator} role on this process's event loops. */
public final class NettyGenerator implements Generator {
  /** One loop can send this many requests a second with room to spare. */
  private static final double RATE_PER_LOOP = 40_000;

  /** Shorter loads are warm-ups, which a garbage collection's pause does not harm. */
  private static final long WORTH_A_COLLECTION_NANOS = 500_000_000;

  /** A window that is cut before it has begun still has this length. */
  private static final long SHORTEST_WINDOW_NANOS = 1_000_000;

  /** Within this time the kernel repeats a connection attempt that a full backlog dropped. */
  private static final long RETRY_MILLIS = 1_200;

  private static final long GRACE_NANOS = 2_000_000_000;

  private final IntFunction<Loop> loops;
  private final ToIntFunction<LoadSpec> mostLoops;
  private final DataTables tables;
  private List<LoopGenerator> generators = List.of();
  private @Nullable IdleConnections idle;
  private LoadSpec.Timing timing = new LoadSpec.Timing(0, 0, 0);
  private long startEpochMillis;

  /** {@code loops} gives the same loop for an index each time, and may start it on first use. */
  public NettyGenerator(
      IntFunction<Loop> loops, ToIntFunction<LoadSpec> mostLoops, DataTables tables) {
    this.loops = loops;
    this.tables = tables;
    this.mostLoops = mostLoops;
  }

  /** Returns the number of loops that a rate needs. Pass infinity if it is unknown. */
  public static int loopsFor(double rate) {
    return (int) Math.max(1, Math.ceil(rate / RATE_PER_LOOP));
  }

  @Override
  public void prepare(LoadSpec spec) {
    close();
    LoadSpec.Connections wanted = spec.connections();
    int count =
        Math.max(1, Math.min(Math.min(mostLoops.applyAsInt(spec), wanted.loops()), wanted.most()));
    var connector = Connector.of(spec);
    timing = spec.timing();
    generators =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    new LoopGenerator(
                        spec, new LoopShare(i, count), loops.apply(i), connector, tables))
            .toList();
    idle = new IdleConnections(spec, loops.apply(0), connector);
    idle.open(Math.max(spec.timing().timeoutNanos(), 3_000_000_000L));
    connect();
    if (spec.timing().durationNanos() >= WORTH_A_COLLECTION_NANOS) {
      // The load starts with an empty young generation, and its histograms are never copied.
      System.gc();
      loops.apply(0).quietenCompiler();
    }
  }

  /**
   * Waits for the initial connections for as long as more of them open. One is enough to begin
   * with, since a server may accept no more until those that it has have asked for something.
   */
  private void connect() {
    var connected = onEachLoop(LoopGenerator::prepare);
    int before;
    do {
      before = peakConnections();
      connected.copy().completeOnTimeout(null, RETRY_MILLIS, TimeUnit.MILLISECONDS).join();
    } while (!connected.isDone() && (before == 0 || peakConnections() > before));
    Optional<FailureCause> refusal =
        generators.stream().map(LoopGenerator::refusal).filter(Objects::nonNull).findAny();
    if (peakConnections() == 0 && refusal.isPresent()) {
      throw new CannotMeasure("cannot connect: " + refusal.get());
    }
  }

  private CompletableFuture<Void> onEachLoop(Function<LoopGenerator, CompletableFuture<?>> task) {
    return CompletableFuture.allOf(
        generators.stream().map(task).toArray(CompletableFuture<?>[]::new));
  }

  private int peakConnections() {
    return generators.stream().mapToInt(LoopGenerator::peakConnections).sum();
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
    var running = onEachLoop(generator -> generator.start(origin));
    CompletableFuture.anyOf(running, interruption).join();
    if (running.isDone()) {
      return timing.durationNanos();
    }
    // The loops are held while the end is chosen, so that none has sent a request beyond it.
    var end = new CompletableFuture<Long>();
    onEachLoop(generator -> generator.cut(end, GRACE_NANOS)).join();
    end.complete(Math.max(SHORTEST_WINDOW_NANOS, Loop.now() - origin));
    running.join();
    return Math.min(end.join(), timing.durationNanos());
  }

  @Override
  public Tally collect() {
    double busyPct = generators.stream().mapToDouble(LoopGenerator::busyPct).max().orElseThrow();
    int connections = peakConnections();
    return close().orElseThrow().tally(startEpochMillis, busyPct, connections);
  }

  private Optional<Recorder> close() {
    if (idle == null) {
      return Optional.empty();
    }
    Recorder all = loops.apply(0).call(generators.getFirst()::close);
    for (int i = 1; i < generators.size(); i++) {
      all.add(loops.apply(i).call(generators.get(i)::close));
    }
    int dropped = loops.apply(0).call(idle::close);
    if (dropped > 0) {
      all.fault("the server closed " + dropped + " of the idle connections");
    }
    idle = null;
    generators = List.of();
    return Optional.of(all);
  }
}

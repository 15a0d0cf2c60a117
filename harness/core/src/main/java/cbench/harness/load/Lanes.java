package cbench.harness.load;

import cbench.harness.CannotMeasure;
import cbench.harness.io.Loop;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@link Generator} role on this process's event loops. */
public final class Lanes implements Generator {
  /** What one loop can send with room to spare. */
  private static final double RATE_PER_LOOP = 40_000;

  /** Shorter drives are warm-ups, which a pause does no harm. */
  private static final long WORTH_A_COLLECTION_NANOS = 500_000_000;

  private final IntFunction<Loop> loops;
  private final int mostLoops;
  private List<Lane> lanes = List.of();
  private @Nullable IdleCrowd crowd;
  private long settleNanos;
  private long startEpochMillis;

  /** {@code loops} gives the same loop for an index each time, and may start it on first use. */
  public Lanes(IntFunction<Loop> loops, int mostLoops) {
    this.loops = loops;
    this.mostLoops = mostLoops;
  }

  /** The loops that a rate needs; an unknown one is infinite. */
  public static int loopsFor(double rate) {
    return (int) Math.max(1, Math.ceil(rate / RATE_PER_LOOP));
  }

  @Override
  public void prepare(Drive drive) {
    close();
    Drive.Connections wanted = drive.connections();
    int count = Math.max(1, Math.min(Math.min(mostLoops, wanted.loops()), wanted.most()));
    var dialler = new Dialler(drive);
    settleNanos = drive.timing().settleNanos();
    lanes =
        IntStream.range(0, count)
            .mapToObj(i -> new Lane(drive, new Share(i, count), loops.apply(i), dialler))
            .toList();
    crowd = new IdleCrowd(drive, loops.apply(0), dialler);
    try {
      crowd.gather(Math.max(drive.timing().timeoutNanos(), 3_000_000_000L));
      lanes.stream().map(Lane::prepare).toList().forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof CannotMeasure refusal ? refusal : e;
    }
    if (drive.timing().durationNanos() >= WORTH_A_COLLECTION_NANOS) {
      // The drive starts with an empty young generation, and its histograms are never copied.
      System.gc();
    }
  }

  @Override
  public void go() {
    long origin = Loop.now() + settleNanos;
    startEpochMillis = System.currentTimeMillis() + settleNanos / 1_000_000;
    var running = new ArrayList<CompletableFuture<@Nullable Void>>();
    for (Lane lane : lanes) {
      running.add(lane.start(origin));
    }
    running.forEach(CompletableFuture::join);
  }

  @Override
  public Tally collect() {
    double busyPct = lanes.stream().mapToDouble(Lane::busyPct).max().orElseThrow();
    int connections = lanes.stream().mapToInt(Lane::peakConnections).sum();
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

package cbench.harness.trial;

import cbench.harness.host.Usage;
import cbench.harness.load.Drive;
import cbench.harness.load.Recorder;
import cbench.harness.load.Tally;
import cbench.harness.plan.Entry;
import cbench.harness.plan.Stage;
import cbench.harness.work.Miniature;
import cbench.harness.work.Mix;
import cbench.results.metrics.Histograms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.HdrHistogram.Histogram;

/**
 * Warms up a server whose requests can't be scaled down, by sending the real ones until their cost
 * has stopped falling and its compilers are quiet.
 */
final class Steadying {
  private static final Duration BURST = Duration.ofMillis(500);
  private static final int USERS = 16;

  /** The cost is steady when a burst is no cheaper than this share of each of some before it. */
  private static final double STEADY = 0.97;

  private static final int STEADY_BURSTS = 3;

  /** What a JVM's compilers may take of those bursts' time. */
  private static final double QUIET = 0.02;

  /** A JVM's optimising compiler waits for about this many calls, and is quiet until then. */
  private static final long ENOUGH_REQUESTS = 15_000;

  /** One burst. {@code cost} is CPU time per request, or else time per request. */
  record Burst(long answered, double cost, long compilerNanos) {}

  private Steadying() {}

  /** False if the bound was reached first. */
  static boolean run(Subject subject, double roundsPerMs) {
    Entry entry = subject.entry();
    Stage heaviest = Collections.max(entry.stages(), Stage.BY_LOAD);
    var mix = new Mix(Miniature.of(entry.requests(), 2_000, 20_000), roundsPerMs, 1, List.of());
    long timeout = WarmUp.timeoutNanos(entry);
    Duration fixed = entry.warmup();
    long deadline = System.nanoTime() + (fixed != null ? fixed : Entry.WARMUP_BOUND).toNanos();
    var bursts = new ArrayList<Burst>();
    while (System.nanoTime() < deadline) {
      // A server that isn't cbench's gets no more load than the user asked for.
      Observation seen =
          Subject.audited(
              entry.isUrl()
                  ? subject.send(
                      mix, steady(heaviest.pace()), heaviest.connections(), BURST, timeout)
                  : subject.saturate(
                      mix, Math.min(USERS, heaviest.connections().most()), BURST, timeout));
      bursts.add(burst(seen, subject.rest()));
      if (fixed == null && steady(bursts, Entry.WARMUP_BOUND)) {
        return true;
      }
    }
    return fixed != null;
  }

  static boolean steady(List<Burst> bursts, Duration bound) {
    if (bursts.size() <= STEADY_BURSTS) {
      return false;
    }
    Burst last = bursts.getLast();
    List<Burst> recent = bursts.subList(bursts.size() - STEADY_BURSTS, bursts.size());
    boolean compiles = bursts.stream().anyMatch(burst -> burst.compilerNanos > 0);
    boolean reachable = last.answered * bound.dividedBy(BURST) >= 2 * ENOUGH_REQUESTS;
    return (!compiles
            || !reachable
            || bursts.stream().mapToLong(Burst::answered).sum() >= ENOUGH_REQUESTS)
        && recent.stream().mapToLong(Burst::compilerNanos).sum()
            <= QUIET * STEADY_BURSTS * BURST.toNanos()
        && recent.stream().allMatch(burst -> last.cost >= STEADY * burst.cost);
  }

  private static Drive.Pace steady(Drive.Pace pace) {
    return pace.closed() ? pace : Drive.Pace.ofRate(pace.rate(), pace.poisson());
  }

  private static Burst burst(Observation seen, long restNanos) {
    Tally.Span span = seen.tally().span();
    Usage usage = seen.usage();
    if (usage != null) {
      return new Burst(
          span.ok(),
          (double) (usage.cpuNanos() - usage.compilerNanos()) / Math.max(1, span.ok()),
          usage.compilerNanos() + restNanos);
    }
    Histogram latency = Recorder.histogram();
    seen.tally().kinds().forEach(kind -> latency.add(Histograms.decode(kind.latency())));
    return new Burst(span.ok(), (double) latency.getValueAtPercentile(50), 0);
  }
}

package cbench.harness.probe;

import cbench.harness.os.ProcessTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Watches a process tree from its creation until {@link #end}. The slow readings are taken outside
 * that span, so that it holds little but the load.
 */
public final class UsageProbe {
  private final ProcessTree tree;
  private final ThreadCounters threadsBefore;
  private final ForeignLoad foreignLoad;
  private final JvmCounters jvms;
  private final @Nullable Long allocatedBefore;
  private final @Nullable OutboundConnections outboundBefore;
  private final long cpuBefore;
  private final long start;
  private final List<Usage.Snapshot> samples = new ArrayList<>();
  private final CompletableFuture<Void> sampling;

  /** With {@code counters}, it also counts allocation and outbound calls. */
  public UsageProbe(
      ProcessTree tree,
      List<Integer> cpus,
      CpuKeepAwake keepAwake,
      List<Long> sampleAtNanos,
      @Nullable JvmCounters counters) {
    this.tree = tree;
    this.jvms = Objects.requireNonNullElse(counters, JvmCounters.NONE);
    this.allocatedBefore = jvms.allocatedBytes();
    this.outboundBefore = counters == null ? null : OutboundConnections.of(tree).orElse(null);
    this.threadsBefore = ThreadCounters.of(tree);
    this.foreignLoad = new ForeignLoad(cpus, tree.pids(), tree::sampledCpuNanos, "", keepAwake);
    this.cpuBefore = tree.cpuNanos();
    foreignLoad.mark();
    this.start = System.nanoTime();
    this.sampling = CompletableFuture.runAsync(() -> sampleAtNanos.forEach(this::sample));
  }

  public Usage end() {
    long cpu = tree.cpuNanos() - cpuBefore;
    long wall = System.nanoTime() - start;
    Long foreign = foreignLoad.nanos(tree.pids(), cpu);
    long stolen = foreignLoad.stolenNanos();
    sampling.join();
    ThreadCounters threads = ThreadCounters.of(tree);
    long pss = tree.pssBytes();
    Usage.Calls calls =
        outboundBefore == null
            ? null
            : OutboundConnections.of(tree).map(now -> now.since(outboundBefore)).orElse(null);
    Long allocated = jvms.allocatedBytes();
    return new Usage(
        wall,
        cpu,
        foreign,
        stolen,
        threads.cpuNanosSince(threadsBefore, ThreadCounters.Job.COMPILER),
        threads.collectorNanosSince(threadsBefore),
        threads.switchesSince(threadsBefore),
        threads.byFolder().isEmpty() ? null : threads.byFolder().size(),
        pss > 0 ? pss : null,
        samples,
        allocated == null || allocatedBefore == null ? null : allocated - allocatedBefore,
        calls);
  }

  private void sample(long atNanos) {
    while (System.nanoTime() - start < atNanos) {
      LockSupport.parkNanos(start + atNanos - System.nanoTime());
    }
    long cpu = tree.cpuNanos() - cpuBefore;
    samples.add(new Usage.Snapshot(System.nanoTime() - start, cpu, tree.privateBytes()));
  }
}

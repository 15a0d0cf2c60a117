package cbench.harness.host;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * Watches a process tree from its creation until {@link #end}. The slow readings are taken outside
 * that span, so that it holds little but the load.
 */
final class Watch {
  private final Tree tree;
  private final Threads threadsBefore;
  private final Neighbours neighbours;
  private final long cpuBefore;
  private final long start;
  private final List<Usage.Sample> samples = new ArrayList<>();
  private final CompletableFuture<Void> sampling;

  Watch(Tree tree, List<Integer> cpus, Vigil vigil, List<Long> sampleAtNanos) {
    this.tree = tree;
    this.threadsBefore = Threads.of(tree);
    this.neighbours = new Neighbours(cpus, tree.pids(), tree::sampledCpuNanos, "", vigil);
    this.cpuBefore = tree.cpuNanos();
    neighbours.mark();
    this.start = System.nanoTime();
    this.sampling = CompletableFuture.runAsync(() -> sampleAtNanos.forEach(this::sample));
  }

  Usage end() {
    long cpu = tree.cpuNanos() - cpuBefore;
    long wall = System.nanoTime() - start;
    Long foreign = neighbours.nanos(tree.pids(), cpu);
    long stolen = neighbours.stolenNanos();
    sampling.join();
    Threads threads = Threads.of(tree);
    long pss = tree.pssBytes();
    return new Usage(
        wall,
        cpu,
        foreign,
        stolen,
        threads.cpuNanosSince(threadsBefore, Threads.Job.COMPILER),
        threads.collectorNanosSince(threadsBefore),
        threads.switchesSince(threadsBefore),
        threads.byFolder().isEmpty() ? null : threads.byFolder().size(),
        pss > 0 ? pss : null,
        samples);
  }

  private void sample(long atNanos) {
    while (System.nanoTime() - start < atNanos) {
      LockSupport.parkNanos(start + atNanos - System.nanoTime());
    }
    long cpu = tree.cpuNanos() - cpuBefore;
    samples.add(new Usage.Sample(System.nanoTime() - start, cpu, tree.privateBytes()));
  }
}

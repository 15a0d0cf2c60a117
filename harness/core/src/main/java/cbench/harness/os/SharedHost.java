package cbench.harness.os;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps containers on one host from all choosing the same CPUs. They share no file, and so no
 * {@link MachineLock}.
 *
 * @param identity differs between containers, and stays the same within one
 */
record SharedHost(String identity, CpuCounters before, CpuCounters after) {
  private static final Duration SAMPLE = Duration.ofMillis(100);

  /** The kernel gives the host's own PID namespace this fixed number. */
  private static final String HOST_NAMESPACE = "pid:[4026531836]";

  static boolean inContainer() {
    return !List.of("", HOST_NAMESPACE).contains(namespace());
  }

  /** Watches the host's CPUs for a moment. */
  static SharedHost sample() {
    CpuCounters before = CpuCounters.now();
    LockSupport.parkNanos(SAMPLE.toNanos());
    return new SharedHost(
        namespace() + ProcFiles.read("/proc/self/cgroup"), before, CpuCounters.now());
  }

  /**
   * Puts the cores that are free last, where {@link CpuPlacement} begins to take them. Containers
   * that start together find the same ones free, so each has an order of its own.
   */
  Machine.CoreClass order(Machine.CoreClass coreClass) {
    var cores = new ArrayList<>(coreClass.cores());
    Collections.shuffle(cores, new SplittableRandom(identity.hashCode()));
    cores.sort(Comparator.comparing(this::free));
    return new Machine.CoreClass(coreClass.name(), cores);
  }

  private boolean free(List<Integer> core) {
    return after.idleNanos(core) - before.idleNanos(core) > 0.75 * core.size() * SAMPLE.toNanos();
  }

  private static String namespace() {
    return ProcFiles.link("/proc/self/ns/pid");
  }
}

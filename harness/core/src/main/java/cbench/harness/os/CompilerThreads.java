package cbench.harness.os;

import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * This JVM's optimising compiler. It works for up to a tenth of a second on one method, and on a
 * loop's CPU it would take every other time slice meanwhile. Without /proc, this does nothing.
 */
public final class CompilerThreads {
  private static final String THREADS = "/proc/self/task/";
  private static final long MOST_WAIT_NANOS = 1_000_000_000;

  private CompilerThreads() {}

  /** From now on it gets only the CPU time that no other thread wants. */
  public static void runOnlyWhenIdle() {
    threads().forEach(Linux::runOnlyWhenIdle);
  }

  /** Waits until it has no work, for a second at most. */
  public static void awaitIdle() {
    List<Integer> threads = threads();
    long deadline = System.nanoTime() + MOST_WAIT_NANOS;
    while (System.nanoTime() < deadline
        && threads.stream()
            .anyMatch(id -> ProcFiles.read(THREADS + id + "/stat").contains(") R "))) {
      LockSupport.parkNanos(10_000_000);
    }
  }

  private static List<Integer> threads() {
    return ProcFiles.numbers(THREADS).stream()
        .filter(id -> ProcFiles.read(THREADS + id + "/comm").startsWith("C2 Compiler"))
        .toList();
  }
}

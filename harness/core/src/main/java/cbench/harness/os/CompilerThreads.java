package cbench.harness.os;

import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps this JVM's optimising compiler from delaying the event loops. It works for up to 100 ms on
 * one method, and would take every other time slice of a loop's CPU. This needs /proc.
 */
public final class CompilerThreads {
  private static final String THREADS = "/proc/self/task/";
  private static final long MOST_WAIT_NANOS = 1_000_000_000;

  private CompilerThreads() {}

  /** Gives the compiler only the CPU time that no other thread wants, from now on. */
  public static void runOnlyWhenIdle() {
    threads().forEach(Linux::runOnlyWhenIdle);
  }

  /** Waits until the compiler has no work, but for a second at most. */
  public static void awaitIdle() {
    List<Integer> threads = threads();
    long deadline = System.nanoTime() + MOST_WAIT_NANOS;
    while (System.nanoTime() < deadline
        && threads.stream().anyMatch(id -> ProcFiles.runnable(THREADS + id))) {
      LockSupport.parkNanos(10_000_000);
    }
  }

  private static List<Integer> threads() {
    return ProcFiles.numbers(THREADS).stream()
        .filter(id -> ProcFiles.read(THREADS + id + "/comm").startsWith("C2 Compiler"))
        .toList();
  }
}

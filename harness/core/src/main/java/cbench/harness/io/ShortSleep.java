package cbench.harness.io;

import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/**
 * Decides when a loop sleeps on a timer in place of waiting for its sockets.
 *
 * <p>A server on the same machine pays for each time that its response wakes the loop. If responses
 * come microseconds apart, that takes up to a fifth of its throughput. A sleep about as long as a
 * wake-up spares it that, and lets a few responses gather. With many requests in flight, the server
 * still has work meanwhile, and the sleep is a small part of their latency.
 */
final class ShortSleep {
  static final long NANOS = 10_000;
  static final int LEAST_AWAITED = 32;

  /** A wait or a sleep is short if it takes less than this, with the wake-up. */
  private static final long SHORT_NANOS = 25_000;

  private final boolean timerFine;
  private boolean dense;

  /** {@code sleepNanos} is the time that a {@link #sleep} really takes on this thread. */
  ShortSleep(long sleepNanos) {
    timerFine = sleepNanos < SHORT_NANOS;
  }

  /** Times the calling thread's sleeps. */
  static ShortSleep measured() {
    return new ShortSleep(LongStream.generate(ShortSleep::sleep).limit(9).sorted().toArray()[4]);
  }

  /** Returns the nanoseconds that it took. */
  static long sleep() {
    long start = System.nanoTime();
    LockSupport.parkNanos(NANOS);
    return System.nanoTime() - start;
  }

  /** Whether to sleep, with so many responses awaited and {@code rest} until the next timer. */
  boolean suits(int awaited, long rest) {
    return timerFine && dense && awaited >= LEAST_AWAITED && rest >= SHORT_NANOS;
  }

  /** Takes note of a wait or a sleep, and of whether anything came in it. */
  void waited(long nanos, boolean input) {
    dense = input && nanos < SHORT_NANOS;
  }
}

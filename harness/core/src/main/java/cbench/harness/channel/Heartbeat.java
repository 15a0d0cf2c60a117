package cbench.harness.channel;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Tells each end of a channel between hosts that the other is still there. A pipe says so by
 * itself, but a network that is cut says nothing.
 *
 * <p>The near end sends a line that holds its patience in seconds, and the far end answers with
 * {@link ChannelMessages#ALIVE}. Each goes by its own clock.
 */
final class Heartbeat {
  private static final int BEATS_IN_PATIENCE = 10;

  private final long patienceNanos;
  private volatile long heardAt;
  private volatile boolean begun;

  Heartbeat(int patienceSeconds) {
    patienceNanos = patienceSeconds * 1_000_000_000L;
  }

  void heard() {
    heardAt = System.nanoTime();
    begun = true;
  }

  /** Returns false until the first message, since a job may wait in a queue for any time. */
  boolean silent() {
    return begun && System.nanoTime() - heardAt > patienceNanos;
  }

  /**
   * Runs {@code beat} once before it returns, and then at intervals on a thread of its own, until
   * that returns false.
   */
  void start(BooleanSupplier beat) {
    Runnable laterBeats =
        () -> {
          do {
            LockSupport.parkNanos(patienceNanos / BEATS_IN_PATIENCE);
          } while (beat.getAsBoolean());
        };
    if (beat.getAsBoolean()) {
      Thread.ofPlatform().daemon().start(laterBeats);
    }
  }

  /** Starts the far end's heartbeat, which exits this process once the near end falls silent. */
  static Heartbeat exitingOnSilence(int patienceSeconds) {
    var heartbeat = new Heartbeat(patienceSeconds);
    heartbeat.start(
        () -> {
          if (heartbeat.silent()) {
            System.exit(1);
          }
          return true;
        });
    return heartbeat;
  }
}

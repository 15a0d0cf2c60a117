package cbench.harness.load;

import cbench.harness.io.Timed;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * The times at which open-loop requests are due, whatever the server does. The window holds exactly
 * rate x duration of them. Poisson arrivals are drawn given that count, which makes them uniform
 * points in order.
 */
public final class Schedule {
  private final Drive drive;
  private final Share share;
  private final RandomGenerator random;
  private final long settling;
  private final long measured;
  private long taken;
  private double time;

  public Schedule(Drive drive, Share share) {
    this.drive = drive;
    this.share = share;
    this.random = new SplittableRandom(share.seed(drive.seed(), 1));
    double perNano = drive.pace().rate() / 1e9;
    long duration = drive.timing().durationNanos();
    this.settling = share.count((long) (perNano * drive.timing().settleNanos() + 1e-6));
    this.measured = share.count((long) Math.ceil(perNano * duration - 1e-6));
    this.time = -drive.timing().settleNanos();
    place();
  }

  /** When the next request is due; {@link Timed#NEVER} after the last. */
  public long dueAt() {
    return taken < settling + measured ? (long) Math.floor(time) : Timed.NEVER;
  }

  public void advance() {
    taken++;
    place();
  }

  /** The requests that have been advanced past. */
  public long taken() {
    return taken;
  }

  /** If the next request is the first of the settling or the window, how many that has; else 0. */
  public long opening() {
    return taken == settling ? measured : taken == 0 ? settling : 0;
  }

  private void place() {
    long index = taken - settling;
    long end = index < 0 ? 0 : drive.timing().durationNanos();
    if (drive.pace().poisson()) {
      long left = index < 0 ? -index : measured - index;
      double from = index == 0 ? 0 : time;
      time = from - (end - from) * Math.expm1(-random.nextExponential() / Math.max(1, left));
    } else {
      long slot =
          index < 0
              ? (index + 1) * share.of() - 1 - share.index()
              : index * share.of() + share.index();
      time = Math.rint(slot * 1e9 / drive.pace().rate());
    }
    time = Math.min(time, end - 1.0);
  }
}

package cbench.harness.load;

import cbench.harness.io.Timed;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * The times at which open-loop requests are due, whatever the server does. Each stretch of the
 * window holds exactly rate x duration of them. Poisson arrivals are drawn given that count, which
 * makes them uniform points in order.
 */
final class ArrivalSchedule {
  private final LoopShare share;
  private final boolean poisson;
  private final RandomGenerator random;
  private final Iterator<LoadSpec.Stretch> later;
  private LoadSpec.Stretch stretch;
  private long count;
  private long index;
  private long taken;
  private double time;

  ArrivalSchedule(LoadSpec spec, LoopShare share) {
    this.share = share;
    this.poisson = spec.pace().poisson();
    this.random = new SplittableRandom(share.seed(spec.seed(), 1));
    this.later = spec.stretches().iterator();
    long settle = spec.timing().settleNanos();
    this.stretch = new LoadSpec.Stretch(spec.pace().rate(), -settle, 0);
    this.count = share.count((long) (stretch.requests() + 1e-6));
    this.time = -settle;
    place();
  }

  /** Returns when the next request is due, or {@link Timed#NEVER} after the last. */
  long dueAt() {
    return index < count ? (long) Math.floor(time) : Timed.NEVER;
  }

  void advance() {
    taken++;
    index++;
    place();
  }

  /** Returns how often {@link #advance} has been called. */
  long taken() {
    return taken;
  }

  /** Returns the size of the stretch that the next request opens, or 0 if it opens none. */
  long opening() {
    return index == 0 ? count : 0;
  }

  private void place() {
    while (index == count && later.hasNext()) {
      stretch = later.next();
      count = share.count((long) Math.ceil(stretch.requests() - 1e-6));
      index = 0;
      time = (double) stretch.from();
    }
    if (poisson) {
      time -=
          (stretch.to() - time)
              * Math.expm1(-random.nextExponential() / Math.max(1, count - index));
    } else if (stretch.from() < 0) {
      // The settling is laid out backwards, so that the window opens with an even gap.
      time =
          Math.rint(((index - count + 1) * share.of() - 1 - share.index()) * 1e9 / stretch.rate());
    } else {
      time =
          stretch.from() + Math.rint((index * share.of() + share.index()) * 1e9 / stretch.rate());
    }
    time = Math.min(time, stretch.to() - 1.0);
  }
}

package cbench.harness.load;

import cbench.harness.io.Timed;
import cbench.harness.work.DrawnRequest;
import cbench.harness.work.RequestMix;
import cbench.harness.work.RequestSequence;
import org.jspecify.annotations.Nullable;

/** The requests of one loop, each with the time it is due. It reads no clock. */
public abstract sealed class RequestSource permits OpenLoopSource, ClosedLoopSource {
  final Recorder recorder;
  private final @Nullable RequestSequence jobs;
  private final long timeoutNanos;
  private long giveUpAt = Timed.NEVER;

  RequestSource(LoadSpec spec, LoopShare share, Recorder recorder) {
    this.recorder = recorder;
    this.timeoutNanos = spec.timing().timeoutNanos();
    RequestMix mix = spec.target().mix();
    jobs = mix == null ? null : new RequestSequence(mix, share.seed(spec.seed(), 0));
  }

  public static RequestSource of(LoadSpec spec, LoopShare share, Recorder recorder) {
    return spec.pace().closed()
        ? new ClosedLoopSource(spec, share, recorder)
        : new OpenLoopSource(spec, share, recorder);
  }

  /** When the oldest request not yet taken is due; {@link Timed#NEVER} if none is in sight. */
  public abstract long dueAt();

  /** Takes that request. */
  public abstract Exchange take();

  /** Takes note of what has fallen due, and returns when the next request will. */
  public abstract long notice(long now);

  /** At least as many as have been noticed and not taken. */
  public abstract long backlog();

  /** A request that was taken has ended, with an answer or without. */
  public abstract void ended(Exchange exchange, long now, boolean answered);

  /**
   * When a request's wait that began at {@code since} is given up. It waits for a connection from
   * when it is due, and for its response from when it is sent. With one deadline for both, a queue
   * would send each request just before it, and the server would get no time to answer any.
   */
  public final long deadline(long dueAt, long since) {
    // A request that is due after the window is not measured, and must not prolong the drive.
    return Math.min(giveUpAt, (dueAt < recorder.end() ? since : recorder.end()) + timeoutNanos);
  }

  /** Records as unsent the requests whose time has run out, and returns {@link #dueAt}. */
  public final long expire(long now) {
    long due = dueAt();
    for (; due <= now && now >= deadline(due, due); due = dueAt()) {
      Exchange exchange = take();
      recorder.unsent(exchange, now);
      ended(exchange, now, false);
    }
    return due;
  }

  /** Brings all later deadlines forward to {@code time}. */
  public final void giveUp(long time) {
    giveUpAt = time;
  }

  final Exchange draw(long dueAt, long apportion) {
    if (jobs == null) {
      return new Exchange(dueAt, DrawnRequest.OPAQUE, 0);
    }
    if (apportion > 0) {
      jobs.apportion(apportion);
    }
    return new Exchange(dueAt, jobs.next(), jobs.nextSeed());
  }
}

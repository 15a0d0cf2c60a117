package cbench.harness.load;

import cbench.harness.data.DataTables;
import cbench.harness.dynamic.RequestState;
import cbench.harness.dynamic.ValueSource;
import cbench.harness.io.Timed;
import cbench.harness.work.DrawnRequest;
import cbench.harness.work.RequestMix;
import cbench.harness.work.RequestSequence;
import cbench.scenarios.RequestKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The requests of one loop, each with the time it is due. It reads no clock. */
public abstract sealed class RequestSource permits OpenLoopSource, ClosedLoopSource {
  final Recorder recorder;
  private final @Nullable RequestSequence requests;
  private final ValueSource values;
  private final long timeoutNanos;
  private final RetryQueue retries;
  private final List<RequestKind> kinds;
  private long giveUpAt = Timed.NEVER;

  RequestSource(LoadSpec spec, LoopShare share, Recorder recorder, DataTables tables) {
    this.recorder = recorder;
    this.values =
        new ValueSource(
            spec.target().values(), spec.target().kinds(), tables, share.index(), share.of());
    this.timeoutNanos = spec.timing().timeoutNanos();
    this.retries = new RetryQueue(spec.timing().retries(), share.seed(spec.seed(), 2));
    this.kinds = spec.target().kinds();
    RequestMix mix = spec.target().mix();
    requests = mix == null ? null : new RequestSequence(mix, share.seed(spec.seed(), 0));
  }

  /** {@code tables} must hold the data files that the requests use. */
  public static RequestSource of(
      LoadSpec spec, LoopShare share, Recorder recorder, DataTables tables) {
    return spec.pace().closed()
        ? new ClosedLoopSource(spec, share, recorder, tables)
        : new OpenLoopSource(spec, share, recorder, tables);
  }

  /** Returns when the oldest attempt not yet taken is due, or else {@link Timed#NEVER}. */
  public final long dueAt() {
    return Math.min(firstDueAt(), retries.dueAt());
  }

  /** Takes the attempt that {@link #dueAt} refers to. */
  public final Exchange take() {
    if (retries.dueAt() < firstDueAt()) {
      return retries.take();
    }
    retries.began();
    return takeFirst();
  }

  /** Returns an upper bound on the attempts that have been noticed and not taken. */
  public final long backlog() {
    return firstBacklog() + retries.size();
  }

  /** This and the next two methods do the same for first attempts alone. */
  abstract long firstDueAt();

  abstract Exchange takeFirst();

  abstract long firstBacklog();

  /** Records the send lag of what has fallen due, and returns when the next request will. */
  public abstract long notice(long now);

  /** Must be called once for each request that was taken, when its last attempt has ended. */
  public abstract void ended(Exchange exchange, long now, boolean answered);

  /**
   * Ends an attempt that has had no response in time, and either retries it or ends its request.
   */
  public final void timedOut(Exchange exchange, long now) {
    if (retry(exchange, now)) {
      recorder.attemptTimedOut(exchange, now);
    } else {
      recorder.timedOut(exchange, now);
      ended(exchange, now, false);
    }
  }

  /** Returns true if this status makes the client try again. The attempt has then been recorded. */
  public final boolean retriesAfter(Exchange exchange, long now, int status) {
    if (status < 500 || kinds.isEmpty()) {
      return false;
    }
    RequestKind kind = kinds.get(exchange.request().kind());
    boolean wanted = kind.sendsHttp() && kind.parts().get(exchange.part()).http().accepts(status);
    if (wanted || !retry(exchange, now)) {
      return false;
    }
    recorder.attemptFailed(exchange, now, status);
    return true;
  }

  /** A request that is due after the window is not measured, and must not prolong the load. */
  private boolean retry(Exchange exchange, long now) {
    return exchange.dueAt() < recorder.end() && retries.offer(exchange, now);
  }

  /**
   * Returns when to give up a wait that began at {@code since}. A request waits for a connection
   * from when it is due, and for its response from when it is sent. With one deadline for both, a
   * queue would send each request just before it, and the server would have no time to answer.
   */
  public final long deadline(long dueAt, long since) {
    // A request that is due after the window is not measured, and must not prolong the load.
    return Math.min(giveUpAt, (dueAt < recorder.end() ? since : recorder.end()) + timeoutNanos);
  }

  /** The part of a generator that puts requests on connections. */
  public interface Sender {
    /** Takes the next request and sends it, or returns false if no connection is free. */
    boolean sendNext(long now);
  }

  /**
   * Offers each request that is due to {@code sender}, oldest first, and records as unsent those
   * that have waited too long for a connection. Returns the time by which to call it again, which
   * is {@link Timed#NEVER} if only the end of a request can bring more work.
   */
  public final long dispatch(long now, Sender sender) {
    notice(now);
    long next = now < recorder.end() ? recorder.end() : Timed.NEVER;
    for (long due = dueAt(); due <= now; due = dueAt()) {
      long deadline = deadline(retries.dueAt() < firstDueAt() ? retries.first().dueAt() : due, due);
      if (now >= deadline) {
        Exchange exchange = take();
        if (retry(exchange, now)) {
          recorder.attemptTimedOut(exchange, now);
        } else {
          recorder.unsent(exchange, now);
          ended(exchange, now, false);
        }
      } else if (!sender.sendNext(now)) {
        next = Math.min(next, deadline);
        break;
      }
    }
    return Math.min(
        Math.min(next, notice(now)), retries.dueAt() > now ? retries.dueAt() : Timed.NEVER);
  }

  /** Whether the window has ended, and no request is left to send. */
  public final boolean exhausted(long now) {
    return now >= recorder.end() && dueAt() == Timed.NEVER;
  }

  /** Brings all later deadlines forward to {@code time}. */
  public final void giveUp(long time) {
    giveUpAt = time;
  }

  final Exchange draw(long dueAt, long apportion) {
    if (requests == null) {
      return new Exchange(dueAt, DrawnRequest.OPAQUE, 0);
    }
    if (apportion > 0) {
      requests.apportion(apportion);
    }
    DrawnRequest request = requests.next();
    RequestState state = values.next(request.kind(), dueAt);
    recorder.numbersUsed(values.numbersUsed());
    return new Exchange(dueAt, request, requests.nextSeed(), state, 0, dueAt);
  }
}

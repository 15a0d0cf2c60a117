package cbench.harness.backend;

import cbench.api.Step;
import cbench.api.Xorshift;
import cbench.harness.io.Timed;
import cbench.scenarios.BackendSpec;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One of the backends, with its own slots, errors and stall. It also keeps the server's pool and
 * timeout for it, so that they work alike in every language and across worker processes.
 */
final class SimulatedBackend {
  /** One call. {@code reply} takes the answer's line, and is used once. */
  static final class Call {
    private final int state;
    private final long nanos;
    private final Step.PoolUse use;
    private final Consumer<String> reply;
    private boolean failing;
    private boolean answered;
    private long giveUpAt = Timed.NEVER;

    Call(int state, long nanos, Step.PoolUse use, Consumer<String> reply) {
      this.state = state;
      this.nanos = nanos;
      this.use = use;
      this.reply = reply;
    }
  }

  private final int index;
  private final BackendSpec spec;
  private final AnswerSchedule<Call> schedule;
  private final ConnectionPool<Call> pool = new ConnectionPool<>();

  /** The calls that may still time out, in the order in which they would. */
  private final ArrayDeque<Call> timed = new ArrayDeque<>();

  private @Nullable Long timeoutNanos;
  private long errors;
  private long refusals;

  SimulatedBackend(int index, BackendSpec spec) {
    this.index = index;
    this.spec = spec;
    this.schedule =
        new AnswerSchedule<>(Objects.requireNonNullElse(spec.connections(), Integer.MAX_VALUE));
  }

  /** Starts a new account. The stall, the pool and the timeout apply only to a measured load. */
  void begin(long windowAt, boolean measured, long now) {
    errors = 0;
    refusals = 0;
    BackendSpec.Stall stall = spec.stall();
    if (measured && stall != null) {
      long from = windowAt + stall.atNanos();
      schedule.stall(from, from + stall.forNanos());
    } else {
      schedule.stall(Timed.NEVER, Timed.NEVER);
    }
    timeoutNanos = measured ? spec.timeoutNanos() : null;
    int size = measured && spec.pool() != null ? spec.pool() : Integer.MAX_VALUE;
    pool.reset(size, spec.poolTimeoutNanos()).forEach(call -> connected(call, now));
  }

  void arrive(Call call, long now) {
    switch (call.use) {
      case BORROW, TAKE -> {
        if (pool.take(call, now)) {
          connected(call, now);
        }
      }
      case HELD -> connected(call, now);
      case GIVE_BACK -> answer(call, nextState(call), now);
    }
  }

  long dueAt() {
    Call first = timed.peek();
    return Math.min(
        Math.min(schedule.dueAt(), pool.dueAt()), first == null ? Timed.NEVER : first.giveUpAt);
  }

  /**
   * Ends what is due first. Returns false if it was one of a stall's replies, which can't all be on
   * time.
   */
  boolean finishFirst(long now) {
    long due = dueAt();
    boolean held = due == schedule.dueAt() && schedule.held();
    if (due == schedule.dueAt()) {
      Call call = schedule.finish();
      errors += call.failing && !call.answered ? 1 : 0;
      answer(call, call.failing ? "ERR" : nextState(call), now);
    } else if (due == pool.dueAt()) {
      refusals++;
      pool.giveUp().reply.accept("BUSY");
    } else {
      // The backend goes on with the call, and so keeps its slot.
      answer(timed.element(), "LATE", now);
    }
    return !held;
  }

  /** Returns how many calls it has failed because the scenario asked it to. */
  long errors() {
    return errors;
  }

  /** Returns how many calls have found no connection in time. */
  long refusals() {
    return refusals;
  }

  boolean serving() {
    return schedule.dueAt() != Timed.NEVER;
  }

  long poolStuckNanos(long now) {
    return pool.stuckNanos(now);
  }

  private void connected(Call call, long now) {
    if (call.use == Step.PoolUse.TAKE) {
      answer(call, nextState(call), now);
      return;
    }
    // A hash of the state decides, so that the same calls fail whoever makes them, and when.
    call.failing =
        spec.errors() > 0
            && new SplittableRandom(
                        ((long) index << Integer.SIZE) | Integer.toUnsignedLong(call.state))
                    .nextDouble()
                < spec.errors();
    schedule.arrive(call, call.nanos, now);
    if (timeoutNanos != null) {
      call.giveUpAt = now + timeoutNanos;
      timed.add(call);
    }
  }

  private void answer(Call call, String line, long now) {
    if (call.answered) {
      return;
    }
    call.answered = true;
    call.reply.accept(line);
    while (!timed.isEmpty() && timed.element().answered) {
      timed.remove();
    }
    Call next =
        call.use == Step.PoolUse.BORROW || call.use == Step.PoolUse.GIVE_BACK
            ? pool.giveBack(now)
            : null;
    if (next != null) {
      connected(next, now);
    }
  }

  private static String nextState(Call call) {
    return Integer.toUnsignedString(Xorshift.next(call.state));
  }
}

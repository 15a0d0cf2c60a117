package cbench.harness.backend;

import cbench.api.Step;
import cbench.api.Xorshift;
import cbench.harness.io.Timed;
import cbench.scenarios.BackendSpec;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the backends, with its own slots, errors and stall. It also keeps the server's pool and
 * timeout for it, so that they work alike in every language and across worker processes.
 */
public final class SimulatedBackend {
  /** One call. {@code reply} takes the answer's line, and is used once. */
  public static final class Call {
    private final int instance;
    private final int state;
    private final long nanos;
    private final Step.PoolUse use;
    private final Consumer<String> reply;
    private boolean failing;
    private boolean answered;
    private long giveUpAt = Timed.NEVER;

    public Call(int instance, int state, long nanos, Step.PoolUse use, Consumer<String> reply) {
      this.instance = instance;
      this.state = state;
      this.nanos = nanos;
      this.use = use;
      this.reply = reply;
    }
  }

  /** The answers to a call that failed, found no connection in time, or was given up. */
  public static final String FAILED = "ERR";

  public static final String BUSY = "BUSY";
  public static final String LATE = "LATE";

  private final int index;
  private final BackendSpec spec;
  private final AnswerSchedule<Call> schedule;
  private final List<ConnectionPool<Call>> pools;

  /** The calls that may still time out, in the order in which they would. */
  private final ArrayDeque<Call> timed = new ArrayDeque<>();

  private @Nullable Long timeoutNanos;
  private long errors;
  private long refusals;

  /** Each of the server's {@code instances} has its own pool. */
  public SimulatedBackend(int index, BackendSpec spec, int instances) {
    this.pools = Stream.generate(ConnectionPool<Call>::new).limit(instances).toList();
    this.index = index;
    this.spec = spec;
    this.schedule =
        new AnswerSchedule<>(Objects.requireNonNullElse(spec.connections(), Integer.MAX_VALUE));
  }

  /** Starts a new account. The stall, the pool and the timeout apply only to a measured load. */
  public void begin(long windowAt, boolean measured, long now) {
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
    for (ConnectionPool<Call> pool : pools) {
      pool.reset(size, spec.poolTimeoutNanos()).forEach(call -> connected(call, now));
    }
  }

  public void arrive(Call call, long now) {
    switch (call.use) {
      case BORROW, TAKE -> {
        if (pools.get(call.instance).take(call, now)) {
          connected(call, now);
        }
      }
      case HELD -> connected(call, now);
      case GIVE_BACK -> answer(call, nextState(call), now);
    }
  }

  public long dueAt() {
    Call first = timed.peek();
    return Math.min(
        Math.min(schedule.dueAt(), firstToGiveUp().dueAt()),
        first == null ? Timed.NEVER : first.giveUpAt);
  }

  /**
   * Ends what is due first. Returns false if it was one of a stall's replies, which can't all be on
   * time.
   */
  public boolean finishFirst(long now) {
    long due = dueAt();
    boolean held = due == schedule.dueAt() && schedule.held();
    if (due == schedule.dueAt()) {
      Call call = schedule.finish();
      errors += call.failing && !call.answered ? 1 : 0;
      answer(call, call.failing ? FAILED : nextState(call), now);
    } else if (due == firstToGiveUp().dueAt()) {
      refusals++;
      firstToGiveUp().giveUp().reply.accept(BUSY);
    } else {
      // The backend goes on with the call, and so keeps its slot.
      answer(timed.element(), LATE, now);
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
    return pools.stream().mapToLong(pool -> pool.stuckNanos(now)).max().orElseThrow();
  }

  private ConnectionPool<Call> firstToGiveUp() {
    ConnectionPool<Call> first = pools.getFirst();
    for (int i = 1; spec.poolTimeoutNanos() != null && i < pools.size(); i++) {
      first = pools.get(i).dueAt() < first.dueAt() ? pools.get(i) : first;
    }
    return first;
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
            ? pools.get(call.instance).giveBack(now)
            : null;
    if (next != null) {
      connected(next, now);
    }
  }

  private static String nextState(Call call) {
    return Integer.toUnsignedString(Xorshift.next(call.state));
  }
}

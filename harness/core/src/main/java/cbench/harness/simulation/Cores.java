package cbench.harness.simulation;

import java.util.ArrayDeque;

/**
 * The cores of one instance, shared among threads as Linux shares them. A thread that wakes up
 * takes the core of the one that has run longest, unless that has only just begun. Threads that
 * keep computing get a time slice each, in turn.
 */
final class Cores {
  /** Linux lets a thread run for about this long while others wait. */
  private static final long SLICE_NANOS = 3_000_000;

  /** This is Linux's base slice, before whose end a thread keeps its core. */
  private static final long PROTECTED_NANOS = 700_000;

  private final EventQueue events;
  private final int count;
  private final ArrayDeque<Slice> running = new ArrayDeque<>();
  private final ArrayDeque<Computation> waiting = new ArrayDeque<>();
  private long finishedNanos;

  private record Computation(long nanos, Runnable done) {}

  Cores(EventQueue events, int count) {
    this.events = events;
    this.count = count;
  }

  /** Runs {@code done} once a thread has had {@code nanos} of CPU time. */
  void compute(long nanos, Runnable done) {
    if (running.size() == count && events.now() - running.element().since >= PROTECTED_NANOS) {
      waiting.add(running.element().stop());
    }
    if (running.size() < count) {
      start(new Computation(nanos, done));
    } else {
      waiting.add(new Computation(nanos, done));
    }
  }

  boolean anyIdle() {
    return running.size() < count;
  }

  /** Returns the CPU time that has been used so far. */
  long usedNanos() {
    return finishedNanos + running.stream().mapToLong(slice -> events.now() - slice.since).sum();
  }

  private void start(Computation computation) {
    running.add(new Slice(computation));
    events.after(Math.min(computation.nanos, SLICE_NANOS), running.getLast());
  }

  /** One thread's turn on a core. */
  private final class Slice implements Runnable {
    private final Computation computation;
    private final long since = events.now();
    private boolean stopped;

    Slice(Computation computation) {
      this.computation = computation;
    }

    /** Frees the core, and returns what is left to compute. */
    Computation stop() {
      stopped = true;
      running.remove(this);
      finishedNanos += events.now() - since;
      return new Computation(computation.nanos - (events.now() - since), computation.done);
    }

    @Override
    public void run() {
      if (stopped) {
        return;
      }
      Computation rest = stop();
      if (rest.nanos > 0) {
        waiting.add(rest);
      }
      if (!waiting.isEmpty()) {
        start(waiting.remove());
      }
      if (rest.nanos == 0) {
        rest.done.run();
      }
    }
  }
}

package cbench.harness.simulation;

import cbench.api.Step;
import cbench.harness.backend.Backend;
import cbench.harness.backend.SimulatedBackend;
import cbench.harness.load.Recorder;
import cbench.scenarios.BackendSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;

/** The backends that all instances share, on simulated time. */
final class Backends {
  private final EventQueue events;
  private final List<SimulatedBackend> backends = new ArrayList<>();
  private final List<EventQueue.Timer> timers = new ArrayList<>();
  private final RandomGenerator random;
  private final long roundTripNanos;
  private long calls;

  Backends(
      EventQueue events, List<BackendSpec> specs, int instances, long roundTripNanos, long seed) {
    this.events = events;
    this.roundTripNanos = roundTripNanos;
    this.random = new SplittableRandom(seed);
    for (BackendSpec spec : specs) {
      int index = backends.size();
      backends.add(new SimulatedBackend(index, spec, instances));
      backends.getLast().begin(0, true, events.now());
      timers.add(events.new Timer(() -> finishDue(index)));
    }
  }

  /** Gives {@code done} the status with which the call fails its request, or 0 if it succeeds. */
  void call(int instance, Step.Leaf leaf, Step.PoolUse use, IntConsumer done) {
    calls++;
    SimulatedBackend backend = backends.get(leaf.backend());
    Consumer<String> reply = line -> events.after(roundTripNanos, () -> done.accept(status(line)));
    backend.arrive(
        new SimulatedBackend.Call(instance, random.nextInt(), leaf.amount() * 1000, use, reply),
        events.now());
    timers.get(leaf.backend()).set(backend.dueAt());
  }

  private static int status(String line) {
    return switch (line) {
      case SimulatedBackend.FAILED -> 502;
      case SimulatedBackend.BUSY -> 503;
      case SimulatedBackend.LATE -> 504;
      default -> 0;
    };
  }

  private void finishDue(int index) {
    SimulatedBackend backend = backends.get(index);
    while (backend.dueAt() <= events.now()) {
      backend.finishFirst(events.now());
    }
    timers.get(index).set(backend.dueAt());
  }

  Backend.Account account() {
    return Backend.Account.of(backends, calls, Recorder.histogram(), 0, events.now());
  }
}

package cbench.harness.backend;

import cbench.harness.io.Timed;
import cbench.scenarios.BackendSpec;
import java.util.Objects;
import java.util.SplittableRandom;

/** One of the backends, with its own slots, errors and stall. */
record SimulatedBackend(int index, BackendSpec spec, AnswerSchedule<BackendConnection> schedule) {
  SimulatedBackend(int index, BackendSpec spec) {
    this(
        index,
        spec,
        new AnswerSchedule<>(Objects.requireNonNullElse(spec.connections(), Integer.MAX_VALUE)));
  }

  /** A hash of the state decides, so that the same calls fail whoever makes them, and when. */
  boolean fails(long state) {
    return spec.errors() > 0
        && new SplittableRandom(((long) index << Integer.SIZE) | state).nextDouble()
            < spec.errors();
  }

  void begin(long windowAt, boolean measured) {
    BackendSpec.Stall stall = spec.stall();
    if (measured && stall != null) {
      long from = windowAt + stall.atNanos();
      schedule.stall(from, from + stall.forNanos());
    } else {
      schedule.stall(Timed.NEVER, Timed.NEVER);
    }
  }
}

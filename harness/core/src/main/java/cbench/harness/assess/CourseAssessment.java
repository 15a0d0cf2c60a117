package cbench.harness.assess;

import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.results.Course;
import cbench.scenarios.BackendSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the figures of each phase of a window, and the recovery from each burst or stall. */
final class CourseAssessment {
  private CourseAssessment() {}

  /** Returns null if there were neither. A phase's throughput is capped at {@code ceilingRps}. */
  static @Nullable Course of(Observation seen, double ceilingRps) {
    List<LoadSpec.Stretch> stretches = seen.spec().stretches();
    var phases = new ArrayList<Course.PhaseResult>();
    for (Tally.PhaseTally phase : seen.tally().phases()) {
      LoadSpec.Stretch stretch = stretches.get(phases.size());
      double seconds = (stretch.to() - stretch.from()) / 1e9;
      double rps = seconds == 0 ? 0 : Math.min(ceilingRps, phase.completions() / seconds);
      phases.add(
          new Course.PhaseResult(
              stretch.rate(), seconds, rps, Assessment.part(phase.requests(), null)));
    }
    long duration = seen.spec().timing().durationNanos();
    List<RecoveryTime.Event> events = bursts(stretches);
    for (BackendSpec backend : seen.backends()) {
      BackendSpec.Stall stall = backend.stall();
      if (stall != null && stall.atNanos() < duration) {
        String name = backend.name().equals(BackendSpec.DEFAULT) ? "the backend" : backend.name();
        long to = Math.min(duration, stall.atNanos() + stall.forNanos());
        events.add(new RecoveryTime.Event("the stall of " + name, stall.atNanos(), to));
      }
    }
    events.sort(Comparator.comparingLong(RecoveryTime.Event::from));
    return phases.isEmpty() && events.isEmpty()
        ? null
        : new Course(
            phases,
            RecoveryTime.of(seen.tally().bySlice(), duration, events),
            seen.tally().traffic());
  }

  /** A burst is a run of phases whose rates are above that of the first phase. */
  private static List<RecoveryTime.Event> bursts(List<LoadSpec.Stretch> stretches) {
    var bursts = new ArrayList<RecoveryTime.Event>();
    for (LoadSpec.Stretch stretch : stretches) {
      if (stretch.rate() > stretches.getFirst().rate()) {
        boolean continues = !bursts.isEmpty() && bursts.getLast().to() == stretch.from();
        long from = continues ? bursts.removeLast().from() : stretch.from();
        bursts.add(new RecoveryTime.Event("the burst", from, stretch.to()));
      }
    }
    return bursts;
  }
}

package cbench.harness.trial;

import cbench.harness.load.Drive;
import cbench.harness.load.Tally;
import cbench.results.Course;
import cbench.scenarios.BackendSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells how a window with phases or stalls went. */
final class Courses {
  private Courses() {}

  /** Null if it had neither. No phase is given more throughput than {@code ceilingRps}. */
  static @Nullable Course of(Observation seen, double ceilingRps) {
    List<Drive.Stretch> stretches = seen.drive().stretches();
    var phases = new ArrayList<Course.PhaseResult>();
    for (Tally.PhaseTally phase : seen.tally().phases()) {
      Drive.Stretch stretch = stretches.get(phases.size());
      double seconds = (stretch.to() - stretch.from()) / 1e9;
      double rps = seconds == 0 ? 0 : Math.min(ceilingRps, phase.completions() / seconds);
      phases.add(
          new Course.PhaseResult(
              stretch.rate(), seconds, rps, Assessment.part(phase.requests(), null)));
    }
    long duration = seen.drive().timing().durationNanos();
    List<Recovery.Upset> upsets = bursts(stretches);
    for (BackendSpec backend : seen.backends()) {
      BackendSpec.Stall stall = backend.stall();
      if (stall != null && stall.atNanos() < duration) {
        String name = backend.name().equals(BackendSpec.DEFAULT) ? "the backend" : backend.name();
        long to = Math.min(duration, stall.atNanos() + stall.forNanos());
        upsets.add(new Recovery.Upset("the stall of " + name, stall.atNanos(), to));
      }
    }
    upsets.sort(Comparator.comparingLong(Recovery.Upset::from));
    return phases.isEmpty() && upsets.isEmpty()
        ? null
        : new Course(phases, Recovery.of(seen.tally().bySlice(), duration, upsets));
  }

  /** Each run of phases above the first one's rate. */
  private static List<Recovery.Upset> bursts(List<Drive.Stretch> stretches) {
    var bursts = new ArrayList<Recovery.Upset>();
    for (Drive.Stretch stretch : stretches) {
      if (stretch.rate() > stretches.getFirst().rate()) {
        boolean continues = !bursts.isEmpty() && bursts.getLast().to() == stretch.from();
        long from = continues ? bursts.removeLast().from() : stretch.from();
        bursts.add(new Recovery.Upset("the burst", from, stretch.to()));
      }
    }
    return bursts;
  }
}

package cbench.scenarios.read;

import cbench.results.Load;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.Variant;
import cbench.scenarios.yaml.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Shortens a variant's windows for a quick run, and with them its phases and stalls. */
final class QuickVariant {
  /** The phases together last this many windows. */
  private static final int PHASES = 4;

  private QuickVariant() {}

  /**
   * A stall that falls within the phases keeps its place among them, and any other its place in the
   * window.
   */
  static Variant of(Variant variant, Duration duration) {
    LoadPlan load = variant.load();
    long phasesNanos =
        load.points().stream()
            .mapToLong(point -> point instanceof Load.Phases all ? all.nanos() : 0)
            .sum();
    double ofPhases = Math.min(1, PHASES * (double) duration.toNanos() / Math.max(1, phasesNanos));
    double ofWindow = (double) duration.toNanos() / load.duration().toNanos();
    var backends = new ArrayList<BackendSpec>();
    for (BackendSpec backend : variant.dependencies().backends()) {
      BackendSpec.Stall stall = backend.stall();
      double factor = stall != null && stall.atNanos() < phasesNanos ? ofPhases : ofWindow;
      backends.add(stall == null ? backend : backend.withStall(scaled(stall, factor)));
    }
    List<Load> points =
        load.points().stream()
            .map(point -> point instanceof Load.Phases all ? scaled(all, ofPhases) : point)
            .toList();
    return variant
        .withDependencies(variant.dependencies().withBackends(List.copyOf(backends)))
        .withLoad(load.withDuration(duration).withPoints(points));
  }

  private static BackendSpec.Stall scaled(BackendSpec.Stall stall, double factor) {
    return new BackendSpec.Stall(
        Math.round(stall.atNanos() * factor), length(stall.forNanos(), factor));
  }

  private static Load scaled(Load.Phases all, double factor) {
    return new Load.Phases(
        all.phases().stream()
            .map(p -> new Load.Phase(p.rate(), length(p.nanos(), factor) / 1e9, p.perCore()))
            .toList());
  }

  private static long length(long nanos, double factor) {
    return Math.max(Math.min(nanos, Limits.MIN_WINDOW_NANOS), Math.round(nanos * factor));
  }
}

package cbench.scenarios;

import cbench.results.Load;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The load points of a variant, and what they share.
 *
 * @param points the rates in the order written, then the users, the phases and the capacity search.
 *     Each is given as it would be on one core.
 * @param duration the window of a rate or of users. Phases have their own lengths.
 * @param connections a cap on the generator's connections, or null to open as many as needed
 * @param warmup a fixed time, or null to warm up until the server's compiler is quiet
 */
@RecordBuilder
public record LoadPlan(
    List<Load> points,
    Arrivals arrivals,
    Duration duration,
    Duration timeout,
    Distribution think,
    @Nullable Integer connections,
    int idleConnections,
    @Nullable Duration warmup,
    @Nullable Retries retries)
    implements LoadPlanBuilder.With {
  /** How open-loop requests are spaced. */
  public enum Arrivals {
    POISSON,
    CONSTANT
  }

  /** Returns whether {@code stall} starts while requests are being measured at {@code point}. */
  public boolean meets(Load point, BackendSpec.Stall stall) {
    return switch (point) {
      case Load.Rate _, Load.Users _ -> !point.isRest() && stall.atNanos() < duration.toNanos();
      case Load.Phases phases -> stall.atNanos() < phases.nanos();
      case Load.CapacitySearch _ -> true;
    };
  }
}

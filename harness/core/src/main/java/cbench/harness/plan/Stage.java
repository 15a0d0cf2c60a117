package cbench.harness.plan;

import cbench.harness.load.LoadSpec;
import cbench.results.LatencyTarget;
import cbench.results.Load;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * How one load point is driven against one contender.
 *
 * @param brief whether requests are so short that filling and draining the server take no time to
 *     speak of, which lets figures be taken over the whole span, exactly
 * @param crowded whether the cores are the bottleneck, with several times the users to fill them.
 *     The harness then parks: its wake-ups vanish in the queue, whereas by spinning it would push
 *     the machine's own chores onto the server's cores
 * @param slowestNanos how long a slow request takes on an idle server
 * @param seconds the time that it is expected to take
 * @param goal only of a capacity search, whose other components describe its first step: saturation
 */
@RecordBuilder
public record Stage(
    LoadSpec.Pace pace,
    LoadSpec.Timing timing,
    LoadSpec.Connections connections,
    boolean brief,
    boolean crowded,
    long slowestNanos,
    double seconds,
    @Nullable Goal goal)
    implements StageBuilder.With {

  /** What an open loop may grow to, unless the scenario says otherwise. */
  public static final int MOST_CONNECTIONS = 10_000;

  /** Closed loops come last. */
  public static final Comparator<Stage> BY_LOAD =
      Comparator.comparingInt((Stage stage) -> stage.pace().users())
          .thenComparingDouble(stage -> stage.pace().rate());

  /** The load point under which its measurement is stored. */
  public Load load() {
    return goal == null ? pace.load() : Load.CAPACITY;
  }

  /**
   * What a capacity search seeks.
   *
   * @param scale 1, or less where its probes are to be shortened
   */
  public record Goal(LatencyTarget target, double scale, StagePlanner planner) {}
}

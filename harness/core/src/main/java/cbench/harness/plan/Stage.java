package cbench.harness.plan;

import cbench.harness.load.LoadSpec;
import cbench.results.LatencyTarget;
import cbench.results.Load;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * How one load point is sent to one contender.
 *
 * @param brief whether requests are so short that filling and draining the server take almost no
 *     time, so that figures can be taken exactly, over the whole span
 * @param crowded whether several times more users than needed keep the cores full. The harness then
 *     parks, because its late wake-ups vanish in the queue, while spinning would push the kernel's
 *     work onto the server's cores
 * @param slowestNanos how long a slow request takes on an idle server
 * @param seconds the time that it is expected to take
 * @param goal null unless this is a capacity search; the other components then describe the closed
 *     loop with which the search begins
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

  /** An open loop may open this many connections, unless the scenario says otherwise. */
  public static final int MOST_CONNECTIONS = 10_000;

  /** Orders stages from light to heavy, with closed loops last. */
  public static final Comparator<Stage> BY_LOAD =
      Comparator.comparingInt((Stage stage) -> stage.pace().users())
          .thenComparingDouble(stage -> stage.pace().rate());

  /** Returns the load point under which its measurement is stored. */
  public Load load() {
    return goal == null ? pace.load() : new Load.CapacitySearch();
  }

  /**
   * The target of a capacity search, and the planner of its probes.
   *
   * @param scale multiplies the length of each probe; below 1 in a quick run
   */
  public record Goal(LatencyTarget target, double scale, StagePlanner planner) {}
}

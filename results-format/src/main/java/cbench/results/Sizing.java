package cbench.results;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The servers that a contender needs for the wanted rate and its headroom, as simulated.
 *
 * @param capacityRps the predicted capacity of the contender as the scenario gives it, by which a
 *     measured run judges whether the simulation describes it; null in a prediction
 * @param fleet null if no number of instances meets the latency target
 */
public record Sizing(
    String contender,
    Map<String, String> variables,
    @Nullable Double capacityRps,
    @Nullable Fleet fleet) {
  /** Servers are sized to meet the target at this multiple of the wanted rate. */
  public static final double HEADROOM = 1.25;

  /**
   * Equal instances, which get requests in turn.
   *
   * @param cores those of one instance
   * @param options the model's options that were sized, such as its threads
   * @param latencyMs the target's percentile, at the wanted rate with its headroom
   * @param next the lowest limit on throughput
   * @param afterLoss what the wanted rate meets when one instance is lost; null if there is only
   *     one
   * @param confirmation null if the scenario can't be cut down to it by a command line
   */
  public record Fleet(
      int instances,
      int cores,
      Map<String, Integer> options,
      List<Backend> backends,
      double latencyMs,
      Limit next,
      @Nullable Loss afterLoss,
      @Nullable Confirmation confirmation) {}

  /**
   * What the instances together ask of a backend.
   *
   * @param pool the size of each instance's pool for it; null if the scenario has none
   * @param calls the mean number of calls in progress, at the wanted rate with its headroom
   * @param connections how many calls the scenario lets it serve at once; null for no limit
   * @param needed how many it must serve at once, if those are too few
   * @param limitRps the rate at which it gives out, with any that are needed
   */
  public record Backend(
      String name,
      @Nullable Integer pool,
      double calls,
      @Nullable Integer connections,
      @Nullable Integer needed,
      @Nullable Double limitRps) {}

  /** {@code missed} says why the target is missed, and is null if it is still met. */
  public record Loss(@Nullable Double latencyMs, @Nullable String missed) {}

  /**
   * A command that measures one instance, or as many of its cores as fit the machine, and the
   * capacity that is predicted for it.
   */
  public record Confirmation(String command, int cores, double capacityRps) {}
}

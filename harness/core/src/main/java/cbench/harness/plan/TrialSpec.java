package cbench.harness.plan;

import java.util.List;

/**
 * One fresh server, to be warmed up and measured at some load points.
 *
 * @param seed the same for every contender of the round
 */
public record TrialSpec(Entry entry, int round, long seed, List<Attempt> attempts) {

  /**
   * A load point to measure.
   *
   * @param number from 1
   * @param earlierForeignPct foreign load that was met here before, and is steady if it recurs
   */
  public record Attempt(Stage stage, int number, double earlierForeignPct) {}

  public double seconds() {
    return entry.seconds(attempts.stream().map(Attempt::stage).toList());
  }
}

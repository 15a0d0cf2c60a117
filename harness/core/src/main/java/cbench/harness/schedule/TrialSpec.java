package cbench.harness.schedule;

import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One fresh server, to be warmed up and measured at some load points.
 *
 * @param seed the same for every contender of the round
 * @param roundsPerMs the work in a millisecond of {@code cpu}, where it must equal another
 *     contender's; null for what takes this server that long
 */
@RecordBuilder
public record TrialSpec(
    PlannedContender planned,
    int round,
    long seed,
    List<Attempt> attempts,
    @Nullable Double roundsPerMs)
    implements TrialSpecBuilder.With {
  public TrialSpec(PlannedContender entry, int round, long seed, List<Attempt> attempts) {
    this(entry, round, seed, attempts, null);
  }

  /**
   * A load point to measure.
   *
   * @param number from 1
   * @param earlierForeignPct foreign load that was met here before, and is steady if it recurs
   */
  public record Attempt(Stage stage, int number, double earlierForeignPct) {}

  /**
   * What follows at once, on the same warm server, if this attempt is disturbed. Only a first one
   * has that, and not where its requests may have left the server other than they found it. A
   * capacity search repeats its own probes.
   */
  public Optional<Attempt> retake(Attempt disturbed) {
    return disturbed.number == 1 && disturbed.stage.goal() == null && !planned.stateful()
        ? Optional.of(new Attempt(disturbed.stage, 2, disturbed.earlierForeignPct))
        : Optional.empty();
  }

  /** The highest number among its attempts. */
  public int attempt() {
    return attempts.stream().mapToInt(Attempt::number).max().orElseThrow();
  }

  public double seconds() {
    return planned.seconds(attempts.stream().map(Attempt::stage).toList());
  }
}

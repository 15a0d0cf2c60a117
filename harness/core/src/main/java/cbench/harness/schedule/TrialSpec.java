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
 * @param roundsPerMs the rounds of the CPU step for a millisecond of {@code cpu}, if they must
 *     equal another contender's; null to use as many as take this server a millisecond
 * @param waitsForCompilers whether even a little work of the JIT compilers spoils a window
 */
@RecordBuilder
public record TrialSpec(
    PlannedContender planned,
    int round,
    long seed,
    List<Attempt> attempts,
    @Nullable Double roundsPerMs,
    boolean waitsForCompilers)
    implements TrialSpecBuilder.With {

  /** Compilers that take more than this share of the server's cores delay its usual request. */
  private static final double HEAVY_COMPILING = 0.05;

  public TrialSpec(PlannedContender planned, int round, long seed, List<Attempt> attempts) {
    this(planned, round, seed, attempts, null, false);
  }

  /**
   * A load point to measure.
   *
   * @param number from 1
   * @param earlierForeignPct the foreign load of earlier attempts, which counts as steady if it
   *     recurs
   */
  public record Attempt(Stage stage, int number, double earlierForeignPct) {}

  /**
   * Returns the attempt to make at once, on the same warm server, after this one was disturbed.
   * There is none after a repeat, if requests may have changed the server, or for a capacity
   * search, which repeats its own probes.
   */
  public Optional<Attempt> retake(Attempt disturbed) {
    return disturbed.number == 1 && disturbed.stage.goal() == null && !planned.stateful()
        ? Optional.of(new Attempt(disturbed.stage, 2, disturbed.earlierForeignPct))
        : Optional.empty();
  }

  /**
   * Whether a window in which the JIT compilers were still at work, on average on that many cores,
   * counts as more warm-up. A new load can take paths that the warm-up did not.
   */
  public boolean countsAsWarmUp(double compilingCores) {
    boolean heavy = compilingCores > HEAVY_COMPILING * planned.cores();
    return !planned.stateful() && (waitsForCompilers || (heavy && planned.warmup() == null));
  }

  /** Returns the seed of one of its stages. */
  public long seed(Stage stage) {
    return seed + 1000L * planned.stages().indexOf(stage);
  }

  /** Returns the highest number among its attempts. */
  public int attempt() {
    return attempts.stream().mapToInt(Attempt::number).max().orElseThrow();
  }

  public double seconds() {
    return planned.seconds(attempts.stream().map(Attempt::stage).toList());
  }
}

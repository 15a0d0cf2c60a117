package cbench.harness.work;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cbench.api.Request;
import cbench.api.Step;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a request, apart from its seed, and what running them takes.
 *
 * @param kind its index in the mix
 * @param encoded the steps as they stand in the URL
 * @param heldNanos the time that it adds to each of the mix's demands
 * @param matrix maps a seed to its answer, if the request recurs and is linear; else null
 */
@SuppressWarnings("ArrayRecordComponent") // Read for every request, and never compared.
public record DrawnRequest(
    int kind,
    List<Step> steps,
    byte[] encoded,
    int backendCalls,
    long responseBytes,
    double[] heldNanos,
    int @Nullable [] matrix) {

  /** Stands for a request whose work is unknown. */
  public static final DrawnRequest OPAQUE =
      new DrawnRequest(0, List.of(), new byte[0], 0, 0, new double[0], null);

  static DrawnRequest of(RequestMix mix, int kind, List<Step> steps, boolean cached) {
    var held = new double[mix.demands().size()];
    Arrays.setAll(held, i -> mix.heldNanos(mix.demands().get(i), kind, steps));
    return new DrawnRequest(
        kind,
        steps,
        Request.encode(steps, new StringBuilder()).toString().getBytes(US_ASCII),
        backendCalls(steps),
        Request.responseBytes(steps),
        held,
        cached && !steps.isEmpty() && !mix.uses(Step.Kind.PARALLEL)
            ? XorshiftJump.columns(seed -> AnswerOracle.answer(seed, steps))
            : null);
  }

  public int answer(int seed) {
    return matrix == null ? AnswerOracle.answer(seed, steps) : XorshiftJump.apply(matrix, seed);
  }

  private static int backendCalls(List<Step> steps) {
    int calls = 0;
    for (Step step : steps) {
      if (step instanceof Step.Group group) {
        calls += backendCalls(group.steps()) + (step.kind() == Step.Kind.HOLD ? 2 : 0);
      } else if (Demand.BACKEND.kinds().contains(step.kind())) {
        calls++;
      }
    }
    return calls;
  }
}

package cbench.harness.work;

import cbench.api.Answers;
import cbench.api.Step;
import cbench.api.Xorshift;
import java.util.List;
import java.util.stream.IntStream;

/** Computes the right answer to a request without doing its work. */
public final class AnswerOracle {
  private AnswerOracle() {}

  public static int answer(int seed, List<Step> steps) {
    int state = seed;
    for (Step step : steps) {
      state = answer(state, step);
    }
    return state;
  }

  private static int answer(int state, Step step) {
    return switch (step) {
      case Step.Leaf leaf ->
          XorshiftJump.ahead(state, leaf.kind() == Step.Kind.CPU ? leaf.amount() : 1);
      case Step.Group(Step.Kind kind, List<Step> steps, _) ->
          switch (kind) {
            case TRANSACTION, LOCKED, SEQUENCE -> answer(state, steps);
            case HOLD -> Xorshift.next(answer(Xorshift.next(state), steps));
            case PARALLEL ->
                Answers.join(
                    IntStream.range(0, steps.size())
                        .map(i -> answer(Answers.branchSeed(state, i), steps.get(i)))
                        .toArray());
            case CPU, WAIT, BLOCK, PIN, ALLOC, LEAK, FILE, SQL, CALL, RESPOND ->
                throw new IllegalArgumentException(kind + " is not a group");
          };
    };
  }
}

package cbench.contract;

import cbench.api.Answers;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Xorshift;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Builds requests, and works out their expected answers independently of the runtime. */
final class Oracle {
  private Oracle() {}

  /** Parses steps, in which words such as {@code HELD} and {@code ERR} signal to the stub. */
  static Request request(int seed, String steps) {
    String expanded =
        steps
            .replace("HELD", "" + StubBackend.HELD)
            .replace("DROPPED", "" + StubBackend.DROPPED)
            .replace("ERR", "" + StubBackend.ERR)
            .replace("BUSY", "" + StubBackend.BUSY)
            .replace("LATE", "" + StubBackend.LATE);
    return Request.parse("seed=" + Integer.toUnsignedString(seed) + "&steps=" + expanded);
  }

  static Reply answer(Request request) {
    String state = Integer.toUnsignedString(sequence(request.steps(), request.seed()));
    return new Reply(
        200,
        state
            + "\n"
                .repeat(
                    (int) Math.max(0, Request.responseBytes(request.steps()) - state.length())));
  }

  static int backendCalls(List<Step> steps) {
    int calls = 0;
    for (Step step : steps) {
      calls +=
          switch (step.kind()) {
            case WAIT, BLOCK -> 1;
            case CPU, PIN, ALLOC, LEAK, FILE, SQL, CALL, RESPOND -> 0;
            case HOLD -> 2 + backendCalls(((Step.Group) step).steps());
            case TRANSACTION, PARALLEL, LOCKED, SEQUENCE ->
                backendCalls(((Step.Group) step).steps());
          };
    }
    return calls;
  }

  /** Returns a request with a small random tree of the given kinds of step. */
  static Request randomRequest(Random random, List<Step.Kind> kinds) {
    return new Request(random.nextInt() | 1, randomSteps(random, kinds, 3));
  }

  private static List<Step> randomSteps(Random random, List<Step.Kind> kinds, int depth) {
    var steps = new ArrayList<Step>();
    for (int left = depth == 0 ? 0 : random.nextInt(5); left > 0; left--) {
      Step.Kind kind = kinds.get(random.nextInt(kinds.size()));
      steps.add(
          switch (kind) {
            case TRANSACTION, PARALLEL, LOCKED, SEQUENCE ->
                new Step.Group(kind, randomSteps(random, kinds, depth - 1));
            case HOLD ->
                new Step.Group(kind, randomSteps(random, kinds, depth - 1), random.nextInt(3));
            case CPU -> new Step.Leaf(kind, random.nextInt(50_000));
            case WAIT, BLOCK -> new Step.Leaf(kind, random.nextInt(300), random.nextInt(3));
            case SQL, CALL -> new Step.Leaf(kind, 0);
            case PIN, ALLOC, LEAK, FILE, RESPOND -> new Step.Leaf(kind, random.nextInt(300));
          });
    }
    return steps;
  }

  private static int stateAfter(Step step, int state) {
    return switch (step.kind()) {
      case CPU -> Xorshift.run(state, ((Step.Leaf) step).amount());
      case WAIT, BLOCK, PIN, ALLOC, LEAK, FILE, SQL, CALL, RESPOND -> Xorshift.next(state);
      case HOLD -> Xorshift.next(sequence(((Step.Group) step).steps(), Xorshift.next(state)));
      case TRANSACTION, LOCKED, SEQUENCE -> sequence(((Step.Group) step).steps(), state);
      case PARALLEL -> {
        List<Step> branches = ((Step.Group) step).steps();
        var states = new int[branches.size()];
        Arrays.setAll(states, i -> stateAfter(branches.get(i), Answers.branchSeed(state, i)));
        yield Answers.join(states);
      }
    };
  }

  private static int sequence(List<Step> steps, int seed) {
    int state = seed;
    for (Step step : steps) {
      state = stateAfter(step, state);
    }
    return state;
  }
}

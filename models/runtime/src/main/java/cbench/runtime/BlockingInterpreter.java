package cbench.runtime;

import cbench.api.Answers;
import cbench.api.Interpreter;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Walks the steps on the calling thread. Each instance has its own backend connections. */
public final class BlockingInterpreter implements Interpreter {
  private static final Object LOCK = new Object();

  private final Leaves leaves = new Leaves();
  private final Executor branches;
  private final long sliceNanos;

  /** One that forks parallel branches onto platform threads, which it keeps for reuse. */
  public BlockingInterpreter() {
    this(Executors.newCachedThreadPool(), 0);
  }

  /** See {@link Host#interpreter(Executor, long)}. */
  public BlockingInterpreter(Executor branches, long sliceNanos) {
    this.branches = branches;
    this.sliceNanos = sliceNanos;
  }

  @Override
  public Reply run(Request request) {
    var scope = new Scope();
    try {
      return Reply.ok(sequence(request.steps(), request.seed(), scope));
    } catch (IOException | RuntimeException | Error e) {
      return StepFailure.reply(e);
    } finally {
      scope.end();
    }
  }

  private int sequence(List<Step> steps, int seed, Scope scope) throws IOException {
    int state = seed;
    for (int i = 0; i < steps.size(); i++) {
      state = step(steps.get(i), state, scope);
    }
    return state;
  }

  private int step(Step step, int state, Scope scope) throws IOException {
    if (step instanceof Step.Leaf leaf) {
      return sliceNanos > 0 && leaf.kind() == Step.Kind.CPU
          ? sliced(new Computation(state, leaf.amount()))
          : leaves.run(leaf, state, scope);
    }
    var group = (Step.Group) step;
    if (scope.needsLock(group)) {
      synchronized (LOCK) {
        return sequence(group.steps(), state, scope.underLock());
      }
    }
    return group.kind() == Step.Kind.PARALLEL
        ? parallel(group.steps(), state, scope)
        : sequence(group.steps(), state, scope);
  }

  private int sliced(Computation computation) {
    while (!computation.advance(sliceNanos)) {
      FairYield.pass();
    }
    return computation.state();
  }

  /** Forks every branch but the last, which this thread runs itself. */
  private int parallel(List<Step> steps, int state, Scope scope) {
    var results = new ArrayList<CompletableFuture<Integer>>();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      int seed = Answers.branchSeed(state, i);
      Executor executor = i < steps.size() - 1 ? branches : Runnable::run;
      results.add(Futures.supply(() -> step(step, seed, scope), executor));
    }
    return Futures.join(results).join();
  }
}

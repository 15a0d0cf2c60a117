package cbench.runtime;

import static java.util.concurrent.CompletableFuture.completedFuture;

import cbench.api.Answers;
import cbench.api.AsyncBackend;
import cbench.api.AsyncInterpreter;
import cbench.api.Placement;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the steps into a chain of stages, each run by whatever completes the one before. */
public final class StagedInterpreter implements AsyncInterpreter {
  private static final AsyncLock LOCK = new AsyncLock();

  private final Leaves leaves = new Leaves();
  private final AsyncBackend backend;
  private final Placement placement;

  public StagedInterpreter(AsyncBackend backend, Placement placement) {
    this.backend = backend;
    this.placement = placement;
  }

  @Override
  public void run(Request request, Consumer<Reply> done) {
    var scope = new Scope();
    var _ =
        sequence(request.steps(), request.seed(), scope)
            .handle((state, failure) -> finish(state, failure, scope, done));
  }

  /** A future would swallow what {@code done} throws. */
  private static boolean finish(
      Integer state, @Nullable Throwable failure, Scope scope, Consumer<Reply> done) {
    try {
      scope.end();
      done.accept(failure == null ? Reply.ok(state) : StepFailure.reply(failure));
    } catch (RuntimeException | Error e) {
      Lifetime.fail(e);
    }
    return true;
  }

  private CompletableFuture<Integer> sequence(List<Step> steps, int seed, Scope scope) {
    CompletableFuture<Integer> chain = completedFuture(seed);
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      chain = chain.thenCompose(state -> step(step, state, scope));
    }
    return chain;
  }

  private CompletableFuture<Integer> step(Step step, int state, Scope scope) {
    if (step instanceof Step.Leaf leaf) {
      return leaf(leaf, state, scope);
    }
    var group = (Step.Group) step;
    if (scope.needsLock(group)) {
      return LOCK.acquire(placement.home())
          .thenCompose(_ -> sequence(group.steps(), state, scope.underLock()))
          .whenComplete((_, _) -> LOCK.release());
    }
    return group.kind() == Step.Kind.PARALLEL
        ? parallel(group.steps(), state, scope)
        : sequence(group.steps(), state, scope);
  }

  private CompletableFuture<Integer> leaf(Step.Leaf leaf, int state, Scope scope) {
    Step.Kind kind = leaf.kind();
    if (kind == Step.Kind.WAIT && !placement.blockingIo()) {
      return backend.call(state, leaf);
    }
    if (kind == Step.Kind.CPU && placement.sliceNanos() > 0) {
      var result = new CompletableFuture<Integer>();
      slice(new Computation(state, leaf.amount()), result);
      return result;
    }
    Executor offload = placement.offload();
    if (offload != null && kind.blocks()) {
      return Futures.supply(() -> leaves.run(leaf, state, scope), offload)
          .whenCompleteAsync((_, _) -> {}, placement.home());
    }
    try {
      return completedFuture(leaves.run(leaf, state, scope));
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private void slice(Computation computation, CompletableFuture<Integer> result) {
    if (computation.advance(placement.sliceNanos())) {
      result.complete(computation.state());
    } else {
      placement.home().execute(() -> slice(computation, result));
    }
  }

  private CompletableFuture<Integer> parallel(List<Step> steps, int state, Scope scope) {
    var results = new ArrayList<CompletableFuture<Integer>>();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      results.add(
          completedFuture(Answers.branchSeed(state, i))
              .thenComposeAsync(seed -> step(step, seed, scope), placement.home()));
    }
    return Futures.join(results);
  }
}

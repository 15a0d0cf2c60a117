package cbench.runtime.steps;

import static java.util.concurrent.CompletableFuture.completedFuture;

import cbench.api.Answers;
import cbench.api.AsyncBackend;
import cbench.api.AsyncInterpreter;
import cbench.api.Placement;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Step.Group;
import cbench.api.Step.Leaf;
import cbench.runtime.Lifetime;
import cbench.runtime.StepFailure;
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

  private final LeafRunner leaves = LeafRunner.withJdbc();
  private final AsyncBackend backend;
  private final Placement placement;

  public StagedInterpreter(AsyncBackend backend, Placement placement) {
    this.backend = backend;
    this.placement = placement;
  }

  @Override
  public void run(Request request, Consumer<Reply> done) {
    var scope = new RequestScope();
    var _ =
        sequence(request.steps(), request.seed(), scope)
            .handle((state, failure) -> finish(request, state, failure, scope, done));
  }

  /** Calls {@code done}, and ends the server if that throws, since the future would hide it. */
  private static boolean finish(
      Request request,
      Integer state,
      @Nullable Throwable failure,
      RequestScope scope,
      Consumer<Reply> done) {
    try {
      scope.end();
      done.accept(failure == null ? Reply.ok(state, request) : StepFailure.reply(failure));
    } catch (RuntimeException | Error e) {
      Lifetime.fail(e);
    }
    return true;
  }

  private CompletableFuture<Integer> sequence(List<Step> steps, int seed, RequestScope scope) {
    CompletableFuture<Integer> chain = completedFuture(seed);
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      chain = chain.thenCompose(state -> step(step, state, scope));
    }
    return chain;
  }

  private CompletableFuture<Integer> step(Step step, int state, RequestScope scope) {
    return switch (step.kind()) {
      case CPU ->
          placement.sliceNanos() > 0
              ? sliced((Leaf) step, state)
              : inPlace((Leaf) step, state, scope);
      case WAIT ->
          placement.blockingIo()
              ? blocking((Leaf) step, state, scope)
              : backend.call(state, scope.call((Leaf) step));
      case BLOCK, PIN, FILE, SQL, CALL -> blocking((Leaf) step, state, scope);
      case ALLOC, LEAK, RESPOND -> inPlace((Leaf) step, state, scope);
      case HOLD -> hold((Group) step, state, scope);
      case TRANSACTION -> transaction(((Group) step).steps(), state, scope);
      case SEQUENCE -> sequence(((Group) step).steps(), state, scope);
      case PARALLEL -> parallel(((Group) step).steps(), state, scope);
      case LOCKED -> locked(((Group) step).steps(), state, scope);
    };
  }

  private CompletableFuture<Integer> locked(List<Step> steps, int state, RequestScope scope) {
    if (scope.holdsLock()) {
      return sequence(steps, state, scope);
    }
    return LOCK.acquire(placement.home())
        .thenCompose(_ -> sequence(steps, state, scope.underLock()))
        .whenComplete((_, _) -> LOCK.release());
  }

  private CompletableFuture<Integer> hold(Group hold, int seed, RequestScope scope) {
    Leaf giveBack = hold.call(Step.PoolUse.GIVE_BACK);
    return step(hold.call(Step.PoolUse.TAKE), seed, scope)
        .thenCompose(
            taken ->
                StateFutures.andFinally(
                    sequence(hold.steps(), taken, scope.holding(hold.backend())),
                    state -> step(giveBack, state == null ? taken : state, scope)));
  }

  private CompletableFuture<Integer> transaction(List<Step> steps, int seed, RequestScope scope) {
    return blocking(leaves::begin)
        .thenCompose(
            transaction ->
                StateFutures.andFinally(
                    sequence(steps, seed, scope.in(transaction)),
                    state ->
                        blocking(
                            () -> {
                              transaction.end(state != null);
                              return state == null ? seed : state;
                            })));
  }

  private CompletableFuture<Integer> blocking(Leaf leaf, int state, RequestScope scope) {
    return blocking(() -> leaves.run(leaf, state, scope));
  }

  private <T> CompletableFuture<T> blocking(StateFutures.Task<T> task) {
    Executor offload = placement.offload();
    return offload == null
        ? StateFutures.supply(task, Runnable::run)
        : StateFutures.supply(task, offload).whenCompleteAsync((_, _) -> {}, placement.home());
  }

  private CompletableFuture<Integer> inPlace(Leaf leaf, int state, RequestScope scope) {
    try {
      return completedFuture(leaves.run(leaf, state, scope));
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private CompletableFuture<Integer> sliced(Leaf cpu, int state) {
    var result = new CompletableFuture<Integer>();
    slice(new SlicedComputation(state, cpu.amount()), result);
    return result;
  }

  private void slice(SlicedComputation computation, CompletableFuture<Integer> result) {
    if (computation.advance(placement.sliceNanos())) {
      result.complete(computation.state());
    } else {
      placement.home().execute(() -> slice(computation, result));
    }
  }

  private CompletableFuture<Integer> parallel(List<Step> steps, int state, RequestScope scope) {
    var results = new ArrayList<CompletableFuture<Integer>>();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      results.add(
          completedFuture(Answers.branchSeed(state, i))
              .thenComposeAsync(seed -> step(step, seed, scope), placement.home()));
    }
    return StateFutures.join(results);
  }
}

package cbench.spring.webflux;

import cbench.api.Answers;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Step.Group;
import cbench.api.Step.Leaf;
import cbench.api.Xorshift;
import cbench.runtime.StepFailure;
import cbench.runtime.steps.LeafRunner;
import cbench.runtime.steps.RequestScope;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.stereotype.Service;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.resources.LoopResources;

/** Turns the steps into a Mono, which computes on the loops and blocks on boundedElastic. */
@Service
final class MonoInterpreter {
  private final LeafRunner leaves = LeafRunner.withoutJdbc();

  /** This is the lock. It completes when the last group that queued for it has finished. */
  private final AtomicReference<Mono<Void>> lockReleased = new AtomicReference<>(Mono.empty());

  private final BackendClient backend;
  private final R2dbcPool database;
  private final Scheduler loops;

  MonoInterpreter(BackendClient backend, R2dbcPool database, LoopResources resources) {
    this.backend = backend;
    this.database = database;
    loops = Schedulers.fromExecutor(resources.onClient(LoopResources.DEFAULT_NATIVE));
  }

  Mono<Reply> run(Request request) {
    var scope = new RequestScope();
    return sequence(request.steps(), request.seed(), scope)
        .map(state -> Reply.ok(state, request))
        .onErrorResume(failure -> Mono.just(StepFailure.reply(failure)))
        .doFinally(_ -> scope.end());
  }

  /** Uses concatMap, since a chain of flatMap over thousands of steps would overflow the stack. */
  private Mono<Integer> sequence(List<Step> steps, int seed, RequestScope scope) {
    var state = new AtomicInteger(seed);
    return Flux.fromIterable(steps)
        .concatMap(step -> step(step, state.get(), scope).doOnNext(state::set))
        .last(seed);
  }

  private Mono<Integer> step(Step step, int state, RequestScope scope) {
    return switch (step.kind()) {
      case CPU, ALLOC, LEAK, RESPOND -> inPlace((Leaf) step, state, scope);
      case WAIT -> backend.call(state, scope.call((Leaf) step));
      case HOLD -> hold((Group) step, state, scope);
      case TRANSACTION ->
          database.transaction(
              Mono.defer(() -> sequence(((Group) step).steps(), state, scope.holding(0))));
      case SQL -> database.run(((Leaf) step).amount()).thenReturn(Xorshift.next(state));
      case BLOCK, PIN, FILE, CALL ->
          uncancellable(inPlace((Leaf) step, state, scope).subscribeOn(Schedulers.boundedElastic()))
              .publishOn(loops);
      case SEQUENCE -> sequence(((Group) step).steps(), state, scope);
      case PARALLEL -> parallel(((Group) step).steps(), state, scope);
      case LOCKED ->
          scope.holdsLock()
              ? sequence(((Group) step).steps(), state, scope)
              : locked(sequence(((Group) step).steps(), state, scope.underLock()));
    };
  }

  private Mono<Integer> inPlace(Leaf leaf, int state, RequestScope scope) {
    return Mono.fromCallable(() -> leaves.run(leaf, state, scope));
  }

  private Mono<Integer> parallel(List<Step> steps, int state, RequestScope scope) {
    return Flux.range(0, steps.size())
        .flatMapSequentialDelayError(
            i -> step(steps.get(i), Answers.branchSeed(state, i), scope).subscribeOn(loops),
            Math.max(1, steps.size()),
            1)
        .onErrorMap(failure -> Exceptions.unwrapMultiple(failure).getFirst())
        .collectList()
        .map(states -> Answers.join(states.stream().mapToInt(Integer::intValue).toArray()));
  }

  private Mono<Integer> hold(Group hold, int seed, RequestScope scope) {
    Leaf giveBack = hold.call(Step.PoolUse.GIVE_BACK);
    return uncancellable(
        backend
            .call(seed, hold.call(Step.PoolUse.TAKE))
            .flatMap(
                taken ->
                    sequence(hold.steps(), taken, scope.holding(hold.backend()))
                        .onErrorResume(
                            failure -> backend.call(taken, giveBack).then(Mono.error(failure)))
                        .flatMap(state -> backend.call(state, giveBack))));
  }

  private Mono<Integer> locked(Mono<Integer> group) {
    return uncancellable(
        Mono.defer(
            () -> {
              Sinks.Empty<Void> done = Sinks.empty();
              return lockReleased
                  .getAndSet(done.asMono())
                  .publishOn(loops)
                  .then(group)
                  .doOnTerminate(() -> done.tryEmitEmpty().orThrow());
            }));
  }

  /**
   * Ignores cancellation, which would interrupt a blocking step or never release the lock or a
   * connection.
   */
  private static Mono<Integer> uncancellable(Mono<Integer> work) {
    // The context carries any transaction.
    return Mono.deferContextual(
        context -> Mono.fromFuture(() -> work.contextWrite(context).toFuture(), true));
  }
}

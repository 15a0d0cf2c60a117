package cbench.spring.webflux;

import cbench.api.Answers;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Xorshift;
import cbench.runtime.BlockingSteps;
import cbench.runtime.Scope;
import cbench.runtime.StepFailure;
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
  private final BlockingSteps blocking = new BlockingSteps();

  /** The lock: it completes when the last group to have queued for it is done. */
  private final AtomicReference<Mono<Void>> lastInLine = new AtomicReference<>(Mono.empty());

  private final BackendClient backend;
  private final Queries queries;
  private final Scheduler loops;

  MonoInterpreter(BackendClient backend, Queries queries, LoopResources resources) {
    this.backend = backend;
    this.queries = queries;
    loops = Schedulers.fromExecutor(resources.onClient(LoopResources.DEFAULT_NATIVE));
  }

  Mono<Reply> run(Request request) {
    var scope = new Scope();
    return sequence(request.steps(), request.seed(), scope)
        .map(Reply::ok)
        .onErrorResume(failure -> Mono.just(StepFailure.reply(failure)))
        .doFinally(_ -> scope.end());
  }

  /** Not a chain of flatMap, which thousands of steps would take past the end of the stack. */
  private Mono<Integer> sequence(List<Step> steps, int seed, Scope scope) {
    var state = new AtomicInteger(seed);
    return Flux.fromIterable(steps)
        .concatMap(step -> step(step, state.get(), scope).doOnNext(state::set))
        .last(seed);
  }

  private Mono<Integer> step(Step step, int state, Scope scope) {
    if (step instanceof Step.Leaf leaf) {
      return leaf(leaf, state, scope);
    }
    var group = (Step.Group) step;
    if (scope.needsLock(group)) {
      return locked(sequence(group.steps(), state, scope.underLock()));
    }
    return group.kind() == Step.Kind.PARALLEL
        ? parallel(group.steps(), state, scope)
        : sequence(group.steps(), state, scope);
  }

  private Mono<Integer> leaf(Step.Leaf leaf, int state, Scope scope) {
    return switch (leaf.kind()) {
      case CPU -> Mono.fromSupplier(() -> Xorshift.run(state, leaf.amount()));
      case WAIT -> backend.call(state, leaf);
      case SQL -> queries.run(leaf.amount()).thenReturn(Xorshift.next(state));
      case ALLOC, LEAK -> Mono.fromSupplier(() -> scope.allocate(leaf, state));
      default ->
          toTheEnd(
                  Mono.fromCallable(() -> blocking.run(leaf, state))
                      .subscribeOn(Schedulers.boundedElastic()))
              .publishOn(loops);
    };
  }

  private Mono<Integer> parallel(List<Step> steps, int state, Scope scope) {
    return Flux.range(0, steps.size())
        .flatMapSequentialDelayError(
            i -> step(steps.get(i), Answers.branchSeed(state, i), scope).subscribeOn(loops),
            Math.max(1, steps.size()),
            1)
        .onErrorMap(failure -> Exceptions.unwrapMultiple(failure).getFirst())
        .collectList()
        .map(states -> Answers.join(states.stream().mapToInt(Integer::intValue).toArray()));
  }

  private Mono<Integer> locked(Mono<Integer> group) {
    return toTheEnd(
        Mono.defer(
            () -> {
              Sinks.Empty<Void> done = Sinks.empty();
              return lastInLine
                  .getAndSet(done.asMono())
                  .publishOn(loops)
                  .then(group)
                  .doOnTerminate(() -> done.tryEmitEmpty().orThrow());
            }));
  }

  /** Cancelling would interrupt a blocking step, or leave a gap in the line for the lock. */
  private static Mono<Integer> toTheEnd(Mono<Integer> work) {
    return Mono.fromFuture(work::toFuture, true);
  }
}

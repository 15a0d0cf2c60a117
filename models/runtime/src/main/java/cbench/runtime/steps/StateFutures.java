package cbench.runtime.steps;

import cbench.api.Answers;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes and joins the futures that hold a request's state. */
final class StateFutures {
  private StateFutures() {}

  /** Work that gives a result, unless a step fails. */
  interface Task<T> {
    T run() throws IOException;
  }

  /**
   * Runs {@code last} after {@code work}, and gives it the state, or null if the work has failed.
   * That failure is then the result.
   */
  static CompletableFuture<Integer> andFinally(
      CompletableFuture<Integer> work,
      Function<@Nullable Integer, CompletableFuture<Integer>> last) {
    return work.<@Nullable Integer>handle((state, _) -> state)
        .thenCompose(
            state -> state != null ? last.apply(state) : last.apply(null).thenCompose(_ -> work));
  }

  static <T> CompletableFuture<T> supply(Task<T> task, Executor executor) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return task.run();
          } catch (IOException e) {
            throw new CompletionException(e);
          }
        },
        executor);
  }

  /** Completes with the state after a parallel group. It awaits every branch, even if one fails. */
  static CompletableFuture<Integer> join(List<CompletableFuture<Integer>> branches) {
    return CompletableFuture.allOf(branches.toArray(new CompletableFuture<?>[0]))
        .thenApply(
            _ -> {
              var states = new int[branches.size()];
              Arrays.setAll(states, i -> branches.get(i).join());
              return Answers.join(states);
            });
  }
}

package cbench.runtime.steps;

import cbench.api.Answers;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/** Makes and joins the futures that hold a request's state. */
final class StateFutures {
  private StateFutures() {}

  /** Work that ends in a state, unless a step fails. */
  interface Task {
    int run() throws IOException;
  }

  static CompletableFuture<Integer> supply(Task task, Executor executor) {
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

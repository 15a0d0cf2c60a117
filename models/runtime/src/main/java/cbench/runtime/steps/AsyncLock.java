package cbench.runtime.steps;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** A lock that blocks no thread: it passes to the queued requests in order. */
final class AsyncLock {
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private boolean held;

  /** The result completes when the caller has the lock: now, or later on {@code home}. */
  synchronized CompletableFuture<Boolean> acquire(Executor home) {
    var acquired = new CompletableFuture<Boolean>();
    if (held) {
      waiting.add(() -> home.execute(() -> acquired.complete(true)));
    } else {
      held = true;
      acquired.complete(true);
    }
    return acquired;
  }

  synchronized void release() {
    Runnable next = waiting.poll();
    held = next != null;
    if (next != null) {
      next.run();
    }
  }
}

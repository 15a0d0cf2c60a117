package cbench.runtime;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** A lock for which no thread waits: it passes to the queued requests in turn. */
final class AsyncLock {
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private boolean held;

  /** Completes once the caller has the lock: now, or later on {@code home}. */
  synchronized CompletableFuture<Boolean> acquire(Executor home) {
    var turn = new CompletableFuture<Boolean>();
    if (held) {
      waiting.add(() -> home.execute(() -> turn.complete(true)));
    } else {
      held = true;
      turn.complete(true);
    }
    return turn;
  }

  synchronized void release() {
    Runnable next = waiting.poll();
    held = next != null;
    if (next != null) {
      next.run();
    }
  }
}

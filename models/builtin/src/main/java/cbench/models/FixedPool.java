package cbench.models;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Platform threads, all started at once, that take tasks from one queue in order.
 *
 * <p>It wakes one thread at a time, which wakes the next if it leaves tasks behind, and always the
 * one that fell asleep last. A {@code ThreadPoolExecutor} goes round all of its threads instead,
 * and so charges each task for the cold caches of a thread that the load does not need.
 */
final class FixedPool implements Executor {
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final Deque<Thread> asleep = new ArrayDeque<>();

  /** The thread that has been told to wake, until it has looked at the queue. */
  private volatile @Nullable Thread waking;

  private FixedPool() {}

  static Executor start(String name, int threads) {
    var pool = new FixedPool();
    Thread.Builder builder = Thread.ofPlatform().name(name + "-", 0);
    for (int i = 0; i < threads; i++) {
      builder.start(pool::work);
    }
    return pool;
  }

  @Override
  public void execute(Runnable task) {
    Thread helper;
    synchronized (this) {
      tasks.add(task);
      helper = chooseHelper();
    }
    LockSupport.unpark(helper);
  }

  private void work() {
    while (true) {
      runNextOrSleep();
    }
  }

  private void runNextOrSleep() {
    Thread self = Thread.currentThread();
    Runnable task;
    Thread helper;
    synchronized (this) {
      if (self.equals(waking)) {
        waking = null;
      }
      task = tasks.poll();
      helper = chooseHelper();
      if (task == null) {
        asleep.push(self);
      }
    }
    if (task == null) {
      sleep(self);
    } else {
      LockSupport.unpark(helper);
      task.run();
      // Left by a user's code, it would close the next task's socket.
      var _ = Thread.interrupted();
    }
  }

  private void sleep(Thread self) {
    while (!self.equals(waking)) {
      LockSupport.park();
      // Or else no later park would sleep.
      var _ = Thread.interrupted();
    }
  }

  /** The thread to wake, once the lock is released; null if none is needed or none is asleep. */
  private @Nullable Thread chooseHelper() {
    if (waking != null || tasks.isEmpty()) {
      return null;
    }
    Thread helper = asleep.poll();
    waking = helper;
    return helper;
  }
}

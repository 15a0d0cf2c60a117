package cbench.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class FixedPoolTest {
  /** Tasks that wait for each other end only if none is left queued beside a sleeping thread. */
  @Test
  void runsAsManyTasksAtOnceAsItHasThreads() throws Exception {
    Executor pool = FixedPool.start("together", 8);
    for (int round = 0; round < 200; round++) {
      var together = new Phaser(8 + 1);
      for (int i = 0; i < 8; i++) {
        pool.execute(together::arriveAndAwaitAdvance);
      }
      assertThat(together.awaitAdvanceInterruptibly(together.arrive(), 30, TimeUnit.SECONDS))
          .isOne();
    }
  }

  @Test
  void startsTasksInOrder() throws Exception {
    Executor pool = FixedPool.start("ordered", 1);
    var started = new LinkedBlockingQueue<Integer>();
    IntStream.range(0, 1_000).forEach(i -> pool.execute(() -> started.add(i)));
    for (int i = 0; i < 1_000; i++) {
      assertThat(started.poll(30, TimeUnit.SECONDS)).isEqualTo(i);
    }
  }

  @Test
  void anInterruptDoesNotReachTheNextTask() throws Exception {
    Executor pool = FixedPool.start("interrupted", 1);
    var next = new FutureTask<>(Thread::interrupted);
    pool.execute(
        () -> {
          pool.execute(next);
          Thread.currentThread().interrupt();
        });
    assertThat(next.get(30, TimeUnit.SECONDS)).isFalse();
  }
}

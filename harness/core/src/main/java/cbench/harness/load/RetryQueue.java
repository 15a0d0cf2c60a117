package cbench.harness.load;

import cbench.harness.io.Timed;
import cbench.scenarios.Retries;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of one loop's failed attempts are made again, and holds them until they are due.
 */
final class RetryQueue {
  private final @Nullable Retries policy;
  private final RandomGenerator random;
  private final PriorityQueue<Exchange> waiting =
      new PriorityQueue<>(Comparator.comparingLong(Exchange::attemptDueAt));
  private long firstAttempts;
  private long retries;

  RetryQueue(@Nullable Retries policy, long seed) {
    this.policy = policy;
    this.random = new SplittableRandom(seed);
  }

  /** Counts a first attempt, which adds to the budget. */
  void began() {
    firstAttempts++;
  }

  /** Queues the next attempt, and returns false if the policy allows none. */
  boolean offer(Exchange failed, long now) {
    if (policy == null
        || failed.retries() >= policy.max()
        || (policy.budget() != null && retries + 1 > policy.budget() * firstAttempts)) {
      return false;
    }
    retries++;
    return waiting.add(failed.retry(now + policy.pauseNanos(failed.retries() + 1, random)));
  }

  long dueAt() {
    Exchange first = waiting.peek();
    return first == null ? Timed.NEVER : first.attemptDueAt();
  }

  Exchange first() {
    return waiting.element();
  }

  Exchange take() {
    return waiting.remove();
  }

  int size() {
    return waiting.size();
  }
}

package cbench.harness.simulation;

import cbench.api.Queueing;
import cbench.api.Resource;
import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * The threads, loops or places of one {@link Resource} in one instance, with the requests that wait
 * for them.
 */
final class SimulatedResource {
  /** Is told whether its turn has come, or it has been refused. */
  interface Waiter {
    void resume(boolean granted);
  }

  private record Waiting(Waiter waiter, long since) {}

  private final EventQueue events;
  private final Resource resource;
  private final Queueing policy;
  private final WaitQueue[] queues;
  private int turn;

  SimulatedResource(EventQueue events, Resource resource) {
    this.events = events;
    this.resource = resource;
    this.policy = resource.queueing();
    int apart =
        switch (policy.dispatch()) {
          case SHARED, IN_BATCHES -> 1;
          case BY_CONNECTION, IN_TURN, LEAST_BUSY -> resource.count();
        };
    queues = new WaitQueue[apart];
    Arrays.setAll(queues, _ -> new WaitQueue(resource.count() / apart));
  }

  Resource description() {
    return resource;
  }

  /** Returns the queue that the next request on this connection joins. */
  WaitQueue choose(int connection) {
    turn = (turn + 1) % queues.length;
    return switch (policy.dispatch()) {
      case SHARED, IN_BATCHES, IN_TURN -> queues[turn];
      case BY_CONNECTION -> queues[connection % queues.length];
      case LEAST_BUSY -> leastBusy();
    };
  }

  private WaitQueue leastBusy() {
    WaitQueue least = queues[turn];
    for (int i = 1; i < queues.length && least.free == 0; i++) {
      WaitQueue other = queues[(turn + i) % queues.length];
      least = other.waiting.size() - other.free < least.waiting.size() ? other : least;
    }
    return least;
  }

  /** One queue, and those of the resource that serve it. */
  final class WaitQueue {
    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    private final int size;
    private int free;
    private int atBarrier;

    private WaitQueue(int size) {
      this.size = size;
      this.free = size;
    }

    /** Takes one if it is free. */
    boolean take() {
      if (free == 0) {
        return false;
      }
      free--;
      return true;
    }

    void await(Waiter waiter) {
      if (waiting.size() >= policy.mostWaiting()) {
        waiter.resume(false);
      } else {
        waiting.add(new Waiting(waiter, events.now()));
      }
    }

    void giveBack() {
      atBarrier++;
      if (policy.dispatch() != Queueing.Dispatch.IN_BATCHES || free + atBarrier == size) {
        free += atBarrier;
        atBarrier = 0;
      }
      while (free > 0 && !waiting.isEmpty()) {
        Waiting next = policy.newestFirst() ? waiting.removeLast() : waiting.removeFirst();
        boolean granted = events.now() - next.since <= policy.maxWaitNanos();
        free -= granted ? 1 : 0;
        events.after(0, () -> next.waiter.resume(granted));
      }
    }
  }
}

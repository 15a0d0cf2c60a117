package cbench.api;

import java.util.Set;

/**
 * Something of which a server has only {@code count}, and which a request holds during some kinds
 * of step. Throughput cannot exceed {@code count} divided by the time held.
 *
 * @param name a plural noun that reports show as the bottleneck: "threads"
 */
public record Resource(String name, int count, Set<Step.Kind> heldDuring) {

  /** Something that a request holds from its first step to its last, as a blocking thread. */
  public static Resource heldThroughout(String name, int count) {
    return new Resource(name, count, Set.of(Step.Kind.values()));
  }

  /** A thread that a request gives up while it waits without blocking, as an event loop. */
  public static Resource neverWaiting(String name, int count) {
    Set<Step.Kind> held = Step.Kind.alwaysBlocking();
    held.add(Step.Kind.CPU);
    return new Resource(name, count, Set.copyOf(held));
  }
}

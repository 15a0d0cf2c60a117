package cbench.api;

import java.util.Set;

/**
 * Something of which a server has only {@code count}, and which a request holds during some kinds
 * of step. Throughput cannot exceed {@code count} divided by the time held.
 *
 * @param name a plural noun that reports show as the bottleneck: "threads"
 * @param perBranch whether each branch of a {@code parallel} step takes one of its own; otherwise
 *     the request holds one for as long as its longest branch does
 */
public record Resource(String name, int count, Set<Step.Kind> heldDuring, boolean perBranch) {
  /** Something of which a request holds one, however many branches it has. */
  public Resource(String name, int count, Set<Step.Kind> heldDuring) {
    this(name, count, heldDuring, false);
  }

  /** Something that a step takes when it starts and gives back when it ends, as a carrier. */
  public static Resource perBranch(String name, int count, Set<Step.Kind> heldDuring) {
    return new Resource(name, count, heldDuring, true);
  }

  /** Something that a request holds from its first step to its last, as a blocking thread. */
  public static Resource heldThroughout(String name, int count) {
    return new Resource(name, count, Set.of(Step.Kind.values()));
  }

  /** A thread that a request gives up while it waits without blocking, as an event loop. */
  public static Resource neverWaiting(String name, int count) {
    Set<Step.Kind> held = Step.Kind.alwaysBlocking();
    held.add(Step.Kind.CPU);
    return perBranch(name, count, Set.copyOf(held));
  }
}

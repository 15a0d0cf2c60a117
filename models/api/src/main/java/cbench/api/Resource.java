package cbench.api;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something of which a server has only {@code count}, and which a request holds during some kinds
 * of step. Throughput cannot exceed {@code count} divided by the time held.
 *
 * @param name a plural noun that reports show as the bottleneck, such as "threads"
 * @param perBranch whether each branch of a {@code parallel} step takes one of its own; otherwise
 *     the request holds one for as long as its longest branch does
 * @param option the name of the model's option that sets {@code count}, or null if none does
 */
public record Resource(
    String name,
    int count,
    Set<Step.Kind> heldDuring,
    boolean perBranch,
    @Nullable String option,
    Queueing queueing) {
  /** Makes a resource whose count no option sets. */
  public Resource(String name, int count, Set<Step.Kind> heldDuring, boolean perBranch) {
    this(name, count, heldDuring, perBranch, null, Queueing.FIFO);
  }

  /** Makes a resource of which a request holds one, however many branches it has. */
  public Resource(String name, int count, Set<Step.Kind> heldDuring) {
    this(name, count, heldDuring, false);
  }

  /** Returns a resource that each step takes and gives back, such as a carrier thread. */
  public static Resource perBranch(String name, int count, Set<Step.Kind> heldDuring) {
    return new Resource(name, count, heldDuring, true);
  }

  /**
   * Returns a resource that a request holds until its reply is ready, such as a blocking thread.
   */
  public static Resource heldThroughout(String name, int count) {
    return new Resource(
        name, count, Set.copyOf(Step.Kind.matching(kind -> kind != Step.Kind.RESPOND)));
  }

  /** Returns a resource that a request holds until a slow client has taken its reply, too. */
  public static Resource heldWhileWriting(String name, int count) {
    return new Resource(name, count, Set.of(Step.Kind.values()));
  }

  /** Returns a thread that a request gives up during {@code wait} steps, such as an event loop. */
  public static Resource neverWaiting(String name, int count) {
    Set<Step.Kind> held = Step.Kind.alwaysBlocking();
    held.add(Step.Kind.CPU);
    return perBranch(name, count, Set.copyOf(held));
  }

  /** Returns a copy that names the option that sets its count, so that reports can advise on it. */
  public Resource sizedBy(String option) {
    return new Resource(name, count, heldDuring, perBranch, option, queueing);
  }

  /** Returns a copy for which requests wait in another way than in one queue, oldest first. */
  public Resource queued(Queueing other) {
    return new Resource(name, count, heldDuring, perBranch, option, other);
  }

  /** Returns a copy of which each one serves only its own connections, as an event loop does. */
  public Resource byConnection() {
    return queued(queueing.withDispatch(Queueing.Dispatch.BY_CONNECTION));
  }
}

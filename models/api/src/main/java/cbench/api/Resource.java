package cbench.api;

import java.util.Set;

/**
 * Something of which a server has only {@code count}, and which a request holds during some kinds
 * of step. Throughput cannot exceed {@code count} divided by the time held.
 *
 * @param name a plural noun that reports show as the bottleneck: "threads"
 */
public record Resource(String name, int count, Set<Step.Kind> heldDuring) {}

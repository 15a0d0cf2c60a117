package cbench.harness.work;

import cbench.api.Step;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the time for which a request's steps hold some resource.
 *
 * @param onlyBackend the number of the backend whose steps count; null for all steps
 */
public record Demand(Set<Step.Kind> kinds, Sum sum, @Nullable Integer onlyBackend) {
  private static final Set<Step.Kind> ANY = Set.of(Step.Kind.values());

  public static final Demand CPU = new Demand(Set.of(Step.Kind.CPU), Sum.ALL);
  public static final Demand BACKEND = new Demand(Set.of(Step.Kind.WAIT, Step.Kind.BLOCK), Sum.ALL);
  public static final Demand LOCK = new Demand(ANY, Sum.LOCKED);

  /** The request's latency on an idle server without overhead. */
  public static final Demand SERVICE = new Demand(ANY, Sum.LONGEST_BRANCH);

  public Demand(Set<Step.Kind> kinds, Sum sum) {
    this(kinds, sum, null);
  }

  /** Returns the demand for connections to the backend of this number. */
  public static Demand backend(int index) {
    return new Demand(BACKEND.kinds, Sum.ALL, index);
  }

  /** Which steps of the tree count. */
  public enum Sum {
    ALL,
    /** Only the longest branch of a parallel group counts. */
    LONGEST_BRANCH,
    /** Only the steps under the lock count. */
    LOCKED
  }

  /** Steps of unknown duration, such as {@code file}, count as none. */
  public double nanos(List<Step> steps, double nanosPerRound) {
    double total = 0;
    for (Step step : steps) {
      total += nanos(step, nanosPerRound);
    }
    return total;
  }

  private double nanos(Step step, double nanosPerRound) {
    List<Step> members = step instanceof Step.Group group ? group.steps() : List.of();
    return switch (step.kind()) {
      case CPU -> amount((Step.Leaf) step) * nanosPerRound;
      case WAIT, BLOCK, PIN -> amount((Step.Leaf) step) * 1000.0;
      case ALLOC, LEAK, FILE, SQL, CALL -> 0;
      case SEQUENCE -> nanos(members, nanosPerRound);
      case LOCKED -> (sum == Sum.LOCKED ? SERVICE : this).nanos(members, nanosPerRound);
      case PARALLEL ->
          sum == Sum.LONGEST_BRANCH
              ? members.stream().mapToDouble(branch -> nanos(branch, nanosPerRound)).max().orElse(0)
              : nanos(members, nanosPerRound);
    };
  }

  /** Returns 0 for a step that does not count. */
  private long amount(Step.Leaf leaf) {
    return sum != Sum.LOCKED
            && kinds.contains(leaf.kind())
            && (onlyBackend == null || onlyBackend == leaf.backend())
        ? leaf.amount()
        : 0;
  }
}

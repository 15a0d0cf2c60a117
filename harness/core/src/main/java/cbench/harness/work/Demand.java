package cbench.harness.work;

import static java.util.stream.Collectors.toSet;

import cbench.api.Step;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the time for which a request's steps hold some resource.
 *
 * @param onlyBackend the number of the backend whose steps count; null for all steps
 */
public record Demand(Set<Step.Kind> kinds, Sum sum, @Nullable Integer onlyBackend) {
  private static final Set<Step.Kind> ANY = Set.of(Step.Kind.values());

  /** The sockets to a slow client hold less than this, which a server can write without waiting. */
  private static final long BUFFERED_BYTES = 128 * 1024;

  public static final Demand CPU = new Demand(Set.of(Step.Kind.CPU), Sum.ALL);
  public static final Demand BACKEND = new Demand(Set.of(Step.Kind.WAIT, Step.Kind.BLOCK), Sum.ALL);
  public static final Demand LOCK = new Demand(ANY, Sum.LOCKED);

  /** The request's latency on an idle server without overhead. */
  public static final Demand SERVICE = new Demand(ANY, Sum.CLIENT);

  /** The time for which transactions hold a real connection, without that of their statements. */
  public static final Demand TRANSACTIONS = new Demand(Set.of(Step.Kind.TRANSACTION), Sum.POOL, 0);

  public Demand(Set<Step.Kind> kinds, Sum sum) {
    this(kinds, sum, null);
  }

  /** Returns the demand for connections to the backend of this number. */
  public static Demand backend(int index) {
    return new Demand(BACKEND.kinds, Sum.ALL, index);
  }

  /** Returns the demand for the connections in a server's pool for the backend of this number. */
  public static Demand pool(int index) {
    return new Demand(Set.of(Step.Kind.WAIT, Step.Kind.BLOCK, Step.Kind.HOLD), Sum.POOL, index);
  }

  /** Returns for how many bytes of a response the resource is held while a slow client reads. */
  long bytesHeld(long responseBytes) {
    boolean held = sum != Sum.LOCKED && kinds.contains(Step.Kind.RESPOND);
    return held ? Math.max(0, responseBytes - (sum == Sum.CLIENT ? 0 : BUFFERED_BYTES)) : 0;
  }

  /** Which steps of the tree count. */
  public enum Sum {
    ALL,
    /** Only the longest branch of a parallel group counts. */
    LONGEST_BRANCH,
    /** As before, and so does all the time in which a slow client reads. */
    CLIENT,
    /** Only the steps under the lock count. */
    LOCKED,
    /** A hold of the backend counts with all that is in it, and the calls outside any hold. */
    POOL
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
      case ALLOC, LEAK, FILE, SQL, CALL, RESPOND -> 0;
      case HOLD, TRANSACTION -> {
        if (sum != Sum.POOL || !Objects.equals(onlyBackend, ((Step.Group) step).backend())) {
          yield nanos(members, nanosPerRound);
        }
        // The calls inside it use its connection, so only another hold takes a further one.
        Set<Step.Kind> holds = kinds.stream().filter(Step.Kind::isGroup).collect(toSet());
        yield (holds.contains(step.kind()) ? SERVICE.nanos(members, nanosPerRound) : 0)
            + new Demand(holds, sum, onlyBackend).nanos(members, nanosPerRound);
      }
      case SEQUENCE -> nanos(members, nanosPerRound);
      case LOCKED -> (sum == Sum.LOCKED ? SERVICE : this).nanos(members, nanosPerRound);
      case PARALLEL ->
          sum == Sum.LONGEST_BRANCH || sum == Sum.CLIENT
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

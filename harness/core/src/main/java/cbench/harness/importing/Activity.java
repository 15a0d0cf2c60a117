package cbench.harness.importing;

import java.util.List;

/** What one traced request did, in the shape of steps. */
sealed interface Activity {
  /**
   * Time outside any call. {@code first} tells the time before the first call from all the rest.
   */
  record Own(boolean first, long nanos) implements Activity {}

  /** A call, or {@code count} like ones in a row. */
  record Wait(String backend, String operation, long nanos, int count) implements Activity {}

  /** A transaction. */
  record Hold(String backend, List<Activity> inside) implements Activity {}

  /** Calls that overlapped. Each branch holds calls that followed each other. */
  record Parallel(List<List<Activity>> branches) implements Activity {}
}

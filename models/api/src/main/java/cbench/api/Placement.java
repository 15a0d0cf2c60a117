package cbench.api;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Where an {@link AsyncInterpreter} runs each kind of work.
 *
 * @param home starts parallel branches, and resumes a request after a slice, the lock or offloading
 * @param offload runs the steps that block; null to run them in place, holding a thread of home
 * @param blockingIo whether {@code wait} also goes through the blocking driver
 * @param sliceNanos how long a CPU step runs before it queues its rest at home; 0 for never
 */
public record Placement(
    Executor home, @Nullable Executor offload, boolean blockingIo, long sliceNanos) {

  /** Returns a placement that runs every step on {@code home}, without slices. */
  public static Placement on(Executor home) {
    return new Placement(home, null, false, 0);
  }
}

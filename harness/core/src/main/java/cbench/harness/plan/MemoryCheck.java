package cbench.harness.plan;

import cbench.api.Launch;
import cbench.harness.BadUsage;
import cbench.harness.os.Machine;

/** Checks that a machine has the memory for a contender's processes. */
final class MemoryCheck {
  /** A warm worker JVM takes at least this much. */
  private static final long JVM_MB = 40;

  /** The command, the supervisor, the generator and the backend take this much together. */
  private static final long HARNESS_MB = 200;

  private MemoryCheck() {}

  /** Throws {@link BadUsage} where the kernel would have to swap or to kill processes. */
  static void check(Machine machine, String contender, Launch launch) {
    long jvms = 1L + launch.workerJvms();
    long neededMb = HARNESS_MB + jvms * JVM_MB;
    long availableMb = machine.memoryBytes() / 1_000_000;
    if (launch.workerJvms() > 0 && neededMb > availableMb) {
      throw new BadUsage(
          "%s would start %d JVMs, and the run would need at least %d MB of memory, but there are %d MB; give it fewer workers, or leave it out with --only"
              .formatted(contender, jvms, neededMb, availableMb));
    }
  }
}

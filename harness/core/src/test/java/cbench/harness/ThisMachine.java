package cbench.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.os.Machine;
import java.nio.file.Path;
import java.util.List;

/** The machine and the checkout on which the tests run. */
public final class ThisMachine {
  public static final Machine MACHINE = Machine.detect();

  /** The most cores that a server can be given. */
  public static final int CORES = mostCores();

  private ThisMachine() {}

  /** Returns a file of this checkout. */
  public static Path file(String name) {
    return Path.of(System.getProperty("cbench.home"), name);
  }

  /** Skips the calling test and says why, or fails it if {@code CBENCH_NO_SKIPS} is set. */
  public static void assume(boolean holds, String otherwise) {
    if (!holds) {
      System.err.println("A test cannot run: " + otherwise);
      assumeTrue(System.getenv("CBENCH_NO_SKIPS") != null, otherwise);
      throw new AssertionError(otherwise);
    }
  }

  /** Returns whether a CPU computes at the same speed whatever the others are doing. */
  static boolean hasSteadyCores() {
    return MACHINE.pinning()
        && MACHINE.quota() == null
        && MACHINE.governor() == null
        && MACHINE.classes().size() == 1
        && MACHINE.cores().size() == MACHINE.cpus().size();
  }

  private static int mostCores() {
    int fastest = MACHINE.classes().getFirst().cores().stream().mapToInt(List::size).sum();
    return MACHINE.quota() == null ? fastest : Math.clamp(MACHINE.quota().intValue(), 1, fastest);
  }
}

package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Need;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.condition.OS;
import org.opentest4j.TestAbortedException;

/** Finds installed programs, skips tests, and waits for conditions. */
final class TestSupport {
  /** Servers and their backend listen here. Where possible it is not a server's default address. */
  static final String HOST = OS.LINUX.isCurrentOs() ? "127.0.0.2" : "127.0.0.1";

  private TestSupport() {}

  /** Skips the test if the program is missing, or fails it under {@code CBENCH_NO_SKIPS}. */
  static Path find(Need need) {
    Optional<Path> program = need.find();
    if (program.isPresent()) {
      return program.get();
    }
    String missing = need.names().getFirst() + " is not installed: " + need.install();
    if (System.getenv("CBENCH_NO_SKIPS") != null) {
      throw new AssertionError(missing);
    }
    throw skipped(missing);
  }

  static TestAbortedException skipped(String reason) {
    System.err.println("SKIPPED: " + reason);
    return new TestAbortedException(reason);
  }

  static void await(Callable<Boolean> condition) throws Exception {
    for (int attempt = 0; !condition.call(); attempt++) {
      assertThat(attempt).as("attempts before the condition held").isLessThan(1500);
      Thread.sleep(20);
    }
  }
}

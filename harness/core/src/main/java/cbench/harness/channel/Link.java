package cbench.harness.channel;

import cbench.harness.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way back from a child process that answers calls on its stdin. */
sealed interface Link permits LocalLink, RemoteLink {
  Process process();

  /** Waits for the next reply; null once there will be none. */
  @Nullable String reply() throws IOException, InterruptedException;

  /** Why there will be none. */
  String loss();

  /** Whether the far end has stopped answering, and so won't hear that it is to end. */
  boolean cutOff();

  static Process start(List<String> command, Path log) throws IOException {
    return Installation.child(command)
        .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
        .start();
  }
}

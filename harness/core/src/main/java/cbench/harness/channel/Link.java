package cbench.harness.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.Installation;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pipes to a child process that reads calls on its stdin and replies on its stdout. */
sealed class Link permits RemoteLink {
  final String name;
  final Path log;
  final Process process;

  /** Starts {@code command}, and appends its stderr to {@code log}. */
  Link(String name, List<String> command, Path log) throws IOException {
    this.name = name;
    this.log = log;
    process = Installation.child(command).redirectError(Redirect.appendTo(log.toFile())).start();
  }

  /** Waits for the next reply. Returns null if the child will send no more. */
  @Nullable String reply() throws IOException, InterruptedException {
    return process.inputReader(UTF_8).readLine();
  }

  /** Explains to the user why {@link #reply} returned null. */
  String whyLost() {
    return "the harness's %s process ended; see %s".formatted(name, log);
  }

  /** Whether the far end has stopped answering, and so won't hear that it is to end. */
  boolean cutOff() {
    return false;
  }
}

package cbench.harness.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A link to a process on this machine. */
record LocalLink(String name, Process process, Path log) implements Link {
  static LocalLink open(String name, List<String> command, Path logs) throws IOException {
    Path log = logs.resolve(name + ".log");
    return new LocalLink(name, Link.start(command, log), log);
  }

  @Override
  public @Nullable String reply() throws IOException {
    return process.inputReader(UTF_8).readLine();
  }

  @Override
  public String loss() {
    return "the harness's %s process ended; see %s".formatted(name, log);
  }

  @Override
  public boolean cutOff() {
    return false;
  }
}

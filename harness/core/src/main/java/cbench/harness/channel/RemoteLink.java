package cbench.harness.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.ChildLogs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A link through ssh or srun, with a {@link Heartbeat}. What the relay prints names the other host,
 * and so is kept out of the results.
 */
final class RemoteLink implements Link {
  private static final int PATIENCE_SECONDS = Integer.getInteger("cbench.patience", 30);
  private static final int LOG_LINES = 5;

  private final String name;
  private final Path log = Files.createTempFile("cbench-", ".log");
  private final Process process;
  private final Heartbeat pulse = new Heartbeat(PATIENCE_SECONDS);
  private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();
  private volatile boolean cutOff;

  RemoteLink(String name, List<String> relay) throws IOException {
    this.name = name;
    log.toFile().deleteOnExit();
    process = Link.start(relay, log);
    // A job that waits in a queue would not notice that its stdin has closed.
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    Thread.ofPlatform().daemon().start(this::listen);
    pulse.keep(this::beat);
  }

  @Override
  public Process process() {
    return process;
  }

  @Override
  public @Nullable String reply() throws InterruptedException {
    return replies.take().orElse(null);
  }

  @Override
  public String loss() {
    if (cutOff) {
      return "%s has been silent for %d s".formatted(name, PATIENCE_SECONDS);
    }
    try {
      List<String> lines =
          ChildLogs.lastLines(new String(Files.readAllBytes(log), UTF_8), LOG_LINES);
      return ("lost " + name + "\n" + String.join("\n", lines)).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean cutOff() {
    return cutOff;
  }

  /** A login shell may print things of its own first, and a relay that is cut ends in mid-line. */
  private void listen() {
    try (BufferedReader in = process.inputReader(UTF_8)) {
      boolean greeted = false;
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        greeted |= line.endsWith(ChannelMessages.ALIVE);
        if (greeted) {
          pulse.heard();
        }
        if (greeted && line.startsWith("{") && line.endsWith("}")) {
          replies.add(Optional.of(line));
        }
      }
    } catch (IOException _) {
      // That is an end too.
    }
    replies.add(Optional.empty());
  }

  private boolean beat() {
    if (pulse.silent() && process.isAlive()) {
      cutOff = true;
      replies.add(Optional.empty());
      process.destroy();
      return false;
    }
    try {
      ChannelMessages.send(process.getOutputStream(), PATIENCE_SECONDS);
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}

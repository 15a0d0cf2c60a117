package cbench.harness.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.ChildLogs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A link through ssh or srun, with a {@link Heartbeat}. What those programs print names the other
 * host, so it goes to a temporary file and not to the results.
 */
final class RemoteLink extends Link {
  private static final int PATIENCE_SECONDS = Integer.getInteger("cbench.patience", 30);
  private static final int LOG_LINES = 5;

  private final Heartbeat heartbeat = new Heartbeat(PATIENCE_SECONDS);
  private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();
  private volatile boolean cutOff;

  RemoteLink(String name, List<String> relay) throws IOException {
    super(name, relay, Files.createTempFile("cbench-", ".log"));
    log.toFile().deleteOnExit();
    // A job that waits in a queue would not notice that its stdin has closed.
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    Thread.ofPlatform().daemon().start(this::listen);
    // Replies count only after the answer to the first beat, so that beat must precede every call.
    heartbeat.start(this::beat);
  }

  @Override
  @Nullable String reply() throws InterruptedException {
    return replies.take().orElse(null);
  }

  @Override
  String whyLost() {
    if (cutOff) {
      return "%s has been silent for %d s".formatted(name, PATIENCE_SECONDS);
    }
    try {
      String printed = new String(Files.readAllBytes(log), UTF_8);
      String lastLines = String.join("\n", ChildLogs.lastLines(printed, LOG_LINES));
      return ("lost " + name + "\n" + lastLines).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  boolean cutOff() {
    return cutOff;
  }

  /** Skips what a login shell prints first, and a last line that was cut off in the middle. */
  private void listen() {
    try (BufferedReader in = process.inputReader(UTF_8)) {
      boolean started = false;
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        started |= line.endsWith(ChannelMessages.ALIVE);
        if (started) {
          heartbeat.heard();
        }
        if (started && line.startsWith("{") && line.endsWith("}")) {
          replies.add(Optional.of(line));
        }
      }
    } catch (IOException _) {
      // A broken pipe ends the replies, just as the end of the stream does.
    }
    replies.add(Optional.empty());
  }

  private boolean beat() {
    if (heartbeat.silent() && process.isAlive()) {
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

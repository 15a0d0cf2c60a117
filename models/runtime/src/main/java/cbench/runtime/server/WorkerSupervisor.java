package cbench.runtime.server;

import cbench.runtime.Lifetime;
import cbench.runtime.SocketIo;
import cbench.runtime.sql.SqlSemaphore;
import cbench.runtime.sql.SqlSettings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts and stops the server's worker JVMs. Each exits when the pipe to its stdin closes. */
public final class WorkerSupervisor {
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();
  private static final List<Runnable> CLEANUPS = new CopyOnWriteArrayList<>();

  private static final @Nullable SqlSemaphore SQL_SEMAPHORE =
      SqlSettings.fromEnvironment().map(SqlSemaphore::create).orElse(null);

  /** This is never released once the server stops, so that no worker is replaced meanwhile. */
  private static final Semaphore STARTING = new Semaphore(1);

  private static volatile boolean stopping;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(WorkerSupervisor::stopAll));
  }

  private WorkerSupervisor() {}

  /**
   * Starts {@code main} with this JVM's flags and classpath. Its fatal error ends the server too.
   *
   * @param onExit is called on any other exit, unless the server is stopping
   */
  public static Process start(Class<?> main, List<String> args, Consumer<Process> onExit)
      throws IOException {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(args);
    var builder =
        new ProcessBuilder(command).inheritIO().redirectInput(ProcessBuilder.Redirect.PIPE);
    if (SQL_SEMAPHORE != null) {
      SQL_SEMAPHORE.shareWith(builder);
    }
    Process child;
    STARTING.acquireUninterruptibly();
    try {
      child = builder.start();
      RUNNING.add(child);
    } finally {
      STARTING.release();
    }
    // The callback gets a thread of its own, since a future would swallow what it throws.
    var _ = child.onExit().thenRun(() -> new Thread(() -> exited(child, onExit)).start());
    return child;
  }

  /** Runs {@code cleanUp} when the server stops, once no worker is left. */
  public static void afterStopping(Runnable cleanUp) {
    CLEANUPS.add(cleanUp);
  }

  static void stop(Process child) {
    SocketIo.close(child.getOutputStream());
  }

  private static void exited(Process child, Consumer<Process> onExit) {
    RUNNING.remove(child);
    if (stopping) {
      return;
    }
    int code = child.exitValue();
    if (code == Lifetime.FATAL) {
      // The worker has named the cause in the log that they share.
      Runtime.getRuntime().halt(Lifetime.FATAL);
    }
    if (SQL_SEMAPHORE != null && code != 0) {
      throw new IllegalStateException(
          "a worker exited with " + code + ", perhaps holding a connection of the pool");
    }
    onExit.accept(child);
  }

  private static void stopAll() {
    stopping = true;
    STARTING.acquireUninterruptibly();
    RUNNING.forEach(WorkerSupervisor::stop);
    Instant deadline = Instant.now().plus(GRACE);
    try {
      for (Process child : RUNNING) {
        if (!child.waitFor(Duration.between(Instant.now(), deadline))) {
          child.destroyForcibly().waitFor();
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    CLEANUPS.forEach(Runnable::run);
  }
}

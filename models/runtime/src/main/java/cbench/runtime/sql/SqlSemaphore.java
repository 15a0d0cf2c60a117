package cbench.runtime.sql;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A semaphore between processes, which holds all workers together to the size of the connection
 * pool. It is a named pipe with a byte for each connection: a worker reads one before a query,
 * blocking until there is one, and writes it back afterwards.
 */
public final class SqlSemaphore {
  private static final String VARIABLE = "CBENCH_SEMAPHORE";

  private final String path;
  private final RandomAccessFile pipe;
  private final Executor readers =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());

  private SqlSemaphore(String path) {
    this.path = path;
    try {
      pipe = new RandomAccessFile(path, "rw");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Creates the pipe in the front process, which must keep it open or its bytes are lost. */
  public static SqlSemaphore create(SqlSettings settings) {
    Path path = Path.of("sql-semaphore-" + ProcessHandle.current().pid()).toAbsolutePath();
    try {
      var mkfifo = new ProcessBuilder("mkfifo", "-m", "600", path.toString());
      if (mkfifo.redirectError(Redirect.INHERIT).start().onExit().join().exitValue() != 0) {
        throw new IOException("cannot make the named pipe " + path);
      }
      path.toFile().deleteOnExit();
      var semaphore = new SqlSemaphore(path.toString());
      semaphore.pipe.write(new byte[settings.pool()]);
      return semaphore;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens the pipe that the front process shared, or returns null if this is not a worker. */
  static @Nullable SqlSemaphore inherited() {
    String path = System.getenv(VARIABLE);
    return path == null ? null : new SqlSemaphore(path);
  }

  public void shareWith(ProcessBuilder worker) {
    worker.environment().put(VARIABLE, path);
  }

  /** Returns false if no place became free within {@code timeout}; null waits for ever. */
  boolean acquire(@Nullable Duration timeout) {
    if (timeout == null) {
      acquire();
      return true;
    }
    // A read of a pipe can't be given up, so a place that comes too late is passed on.
    var taken = new CompletableFuture<Boolean>();
    readers.execute(
        () -> {
          acquire();
          if (!taken.complete(true)) {
            release();
          }
        });
    return taken.completeOnTimeout(false, timeout.toNanos(), TimeUnit.NANOSECONDS).join();
  }

  private void acquire() {
    try {
      pipe.readByte();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void release() {
    try {
      pipe.write(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package cbench.runtime.sql;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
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

  void acquire() {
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

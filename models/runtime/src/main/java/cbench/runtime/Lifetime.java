package cbench.runtime;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Ends a server or worker process when its stdin closes, or at once on an error. */
public final class Lifetime {
  /** The exit code of a fatal error, and the JVM's own when it runs out of heap. */
  public static final int FATAL = 3;

  private Lifetime() {}

  /** Makes the process exit on an uncaught exception, or when its parent's death closes stdin. */
  public static void bindToStdin() {
    var watcher = new Watcher();
    Thread.setDefaultUncaughtExceptionHandler(watcher);
    Thread.ofPlatform().name("stdin").daemon().start(watcher);
  }

  /** Prints one line and halts: a server that carried on would give plausible wrong numbers. */
  public static synchronized void fail(Throwable error) {
    try {
      System.err.println(describe(error));
    } finally {
      Runtime.getRuntime().halt(FATAL);
    }
  }

  /** Calls {@link #fail} if {@code error} or a cause of it says that a system limit was reached. */
  static void failOnLimit(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (limit(cause.toString()) != null) {
        fail(cause);
      }
    }
  }

  /** Describes the root cause, with the limit that it reports or else where it was thrown. */
  private static String describe(Throwable error) {
    Throwable cause = error;
    for (Throwable next = cause.getCause(); next != null; next = next.getCause()) {
      cause = next;
    }
    String text = cause.toString().replace('\n', ' ');
    String limit = limit(text);
    if (limit != null) {
      return "fatal: out of " + limit + ": " + text;
    }
    StackTraceElement[] stack = cause.getStackTrace();
    return "fatal: " + text + (stack.length == 0 ? "" : " at " + stack[0]);
  }

  /** Returns the limit that an error's text reports, with its remedy, or null if it has none. */
  private static @Nullable String limit(String error) {
    if (error.contains("Too many open files")) {
      return "file descriptors (raise ulimit -n)";
    } else if (error.contains("native thread")) {
      return "threads (raise ulimit -u or the container's pids.max)";
    } else if (error.contains("OutOfMemoryError")) {
      return "memory (raise -Xmx)";
    } else if (error.contains("Cannot assign requested address")) {
      return "local ports (widen net.ipv4.ip_local_port_range)";
    }
    return error.contains("No space left") ? "disk space" : null;
  }

  /** This is a class because the first use of a lambda would slow the start of every worker. */
  private static final class Watcher implements Runnable, Thread.UncaughtExceptionHandler {
    @Override
    public void run() {
      try {
        System.in.transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      System.exit(0);
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
      fail(error);
    }
  }
}

package cbench.runtime;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** How a server or worker process ends: with its stdin, or at once on an error. */
public final class Lifetime {
  /** The exit code of a fatal error, and the JVM's own when it runs out of heap. */
  static final int FATAL = 3;

  private Lifetime() {}

  /** Exits when stdin ends, as it does however the parent dies, and on any uncaught exception. */
  public static void bindToStdin() {
    var watcher = new Watcher();
    Thread.setDefaultUncaughtExceptionHandler(watcher);
    Thread.ofPlatform().name("stdin").daemon().start(watcher);
  }

  /** Prints one line and halts: a server that limped on would give plausible wrong numbers. */
  public static synchronized void fail(Throwable error) {
    try {
      System.err.println(describe(error));
    } finally {
      Runtime.getRuntime().halt(FATAL);
    }
  }

  /** Fails if {@code error} or one of its causes is one of the machine's limits. */
  static void failOnLimit(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (limit(cause.toString()) != null) {
        fail(cause);
      }
    }
  }

  /** The root cause, led by the limit that it stands for or followed by where it was thrown. */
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

  /** The limit, with its remedy, that an error's text says was hit. */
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

  /** A class, not lambdas, whose first use would slow the start of every worker. */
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

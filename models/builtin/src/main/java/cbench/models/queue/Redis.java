package cbench.models.queue;

import cbench.api.Launch;
import cbench.api.Need;
import cbench.api.Script;
import cbench.runtime.LineSocket;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A private Redis server, and the three commands that a job queue needs. Values are one line. */
public final class Redis {
  private static final List<String> COMMAND =
      List.of(
          "${REDIS_SERVER}",
          "--port",
          "${port}",
          "--bind",
          "127.0.0.1",
          "--save",
          "",
          "--appendonly",
          "no");
  private static final Need SERVER =
      new Need(
          "REDIS_SERVER",
          List.of("redis-server"),
          "apt install redis-server, or brew install redis");

  /** The private server listens on loopback, and keeps nothing on disk. */
  public static final Launch.Service PRIVATE =
      new Launch.Service("REDIS", new Script(COMMAND, Map.of(), List.of(SERVER)));

  /** Lists expire, so that even a server that is killed leaves nothing behind for long. */
  private static final String PUSH =
      "redis.call('RPUSH', KEYS[1], ARGV[1]) return redis.call('EXPIRE', KEYS[1], 3600)";

  private Redis() {}

  /** Returns a command that Redis answers with a count. */
  static String push(String list, String value) {
    return command("EVAL", PUSH, "1", list, value);
  }

  /** Returns a command that Redis answers with a count. */
  static String delete(String list, String other) {
    return command("DEL", list, other);
  }

  /** Returns a command that waits for a value; {@link #readPopped} reads its answer. */
  static String pop(String list, boolean newest) {
    return command(newest ? "BRPOP" : "BLPOP", list, "0");
  }

  static void expectCount(@Nullable String answer) {
    expect(":", answer);
  }

  static String readPopped(LineSocket socket) throws IOException {
    expect("*2", socket.read());
    // The list's name, with its length, and the value's length come before the value.
    for (int i = 0; i < 3; i++) {
      socket.read();
    }
    return socket.read();
  }

  private static void expect(String start, @Nullable String answer) {
    if (answer == null || !answer.startsWith(start)) {
      throw new IllegalStateException(
          answer == null ? "lost the connection to Redis" : "Redis answered " + answer);
    }
  }

  /** Encodes a command without its final line feed, which the socket adds. */
  private static String command(String... words) {
    var out = new StringBuilder("*").append(words.length);
    for (String word : words) {
      out.append("\r\n$").append(word.length()).append("\r\n").append(word);
    }
    return out.append('\r').toString();
  }
}

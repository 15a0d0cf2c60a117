package cbench.models;

import cbench.api.Launch;
import cbench.api.Need;
import cbench.api.Script;
import cbench.runtime.LineSocket;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a job queue needs of Redis: a server, and three commands for values that are one line. */
final class Redis {
  private static final Need SERVER =
      new Need(
          "REDIS_SERVER",
          List.of("redis-server"),
          "apt install redis-server, or brew install redis");

  /** On loopback, and with nothing on disk. */
  static final Launch.Service PRIVATE =
      new Launch.Service(
          "REDIS",
          new Script(
              List.of(
                  "${REDIS_SERVER}",
                  "--port",
                  "${port}",
                  "--bind",
                  "127.0.0.1",
                  "--save",
                  "",
                  "--appendonly",
                  "no"),
              Map.of(),
              List.of(SERVER)));

  /** Lists expire, so that even a server that is killed leaves nothing behind for long. */
  private static final String PUSH =
      "redis.call('RPUSH', KEYS[1], ARGV[1]) return redis.call('EXPIRE', KEYS[1], 3600)";

  private Redis() {}

  /** Answered by a count. */
  static String push(String list, String value) {
    return command("EVAL", PUSH, "1", list, value);
  }

  /** Answered by a count. */
  static String delete(String list, String other) {
    return command("DEL", list, other);
  }

  /** Answered, once the list has a value, by what {@link #readPopped} reads. */
  static String pop(String list) {
    return command("BLPOP", list, "0");
  }

  static void expectCount(@Nullable String answer) {
    expect(":", answer);
  }

  static String readPopped(LineSocket socket) throws IOException {
    expect("*2", socket.read());
    socket.read(); // The length of the list's name,
    socket.read(); // the name,
    socket.read(); // and the length of the value.
    return socket.read();
  }

  private static void expect(String start, @Nullable String answer) {
    if (answer == null || !answer.startsWith(start)) {
      throw new IllegalStateException(
          answer == null ? "lost the connection to Redis" : "Redis answered " + answer);
    }
  }

  /** All but the final line feed, which the socket adds. */
  private static String command(String... words) {
    var out = new StringBuilder("*").append(words.length);
    for (String word : words) {
      out.append("\r\n$").append(word.length()).append("\r\n").append(word);
    }
    return out.append('\r').toString();
  }
}

package cbench.runtime.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.api.Postgres;
import cbench.runtime.Startup;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings of {@code sql} steps, from the environment. Reading them loads no driver.
 *
 * @param host an IPv6 address keeps its brackets
 * @param password empty for none
 * @param parameters the rest of the URL's query, such as {@code sslmode}
 * @param pool how many connections the whole server may use at once
 * @param poolTimeout how long a request waits for one of them; null for as long as it takes
 * @param timeout how long a statement may run; null for no limit
 * @param statements the text of {@code q0}, {@code q1}...
 */
public record SqlSettings(
    String host,
    int port,
    String database,
    String user,
    String password,
    Map<String, String> parameters,
    int pool,
    @Nullable Duration poolTimeout,
    @Nullable Duration timeout,
    List<String> statements) {

  public static final String PREFIX = "CBENCH_SQL_";

  /** PostgreSQL opens its port a moment early, and refuses logins with this state meanwhile. */
  public static final String STARTING_UP = "57P03";

  /** This is the state of a statement that has been cancelled. */
  public static final String TIMED_OUT = "57014";

  private static final int MAX_POOL = 10_000;

  /** Returns the settings, or nothing if the environment has no statement. */
  public static Optional<SqlSettings> fromEnvironment() {
    return from(System.getenv());
  }

  static Optional<SqlSettings> from(Map<String, String> environment) {
    List<String> statements = Startup.numbered(environment, PREFIX);
    if (statements.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> parts = PostgresUrl.parts(environment.getOrDefault(Postgres.VARIABLE, ""));
    var parameters = new TreeMap<>(parts);
    parameters.keySet().removeAll(PostgresUrl.PARTS);
    String user = parts.getOrDefault("user", System.getProperty("user.name"));
    return Optional.of(
        new SqlSettings(
            parts.getOrDefault("host", "localhost"),
            number("the port in POSTGRES", parts.getOrDefault("port", "5432"), 65_535),
            parts.getOrDefault("dbname", user),
            user,
            parts.getOrDefault("password", ""),
            parameters,
            number("POSTGRES_POOL", environment.getOrDefault("POSTGRES_POOL", "10"), MAX_POOL),
            micros(environment.get("POSTGRES_POOL_TIMEOUT")),
            micros(environment.get("POSTGRES_TIMEOUT")),
            statements));
  }

  private static @Nullable Duration micros(@Nullable String text) {
    return text == null ? null : Duration.ofNanos(1000 * Long.parseLong(text));
  }

  /** Returns the URL with its parameters, but with neither the user nor the password. */
  String jdbcUrl() {
    var query = new StringJoiner("&", "?", "").setEmptyValue("");
    parameters.forEach((name, value) -> query.add(name + "=" + URLEncoder.encode(value, UTF_8)));
    return "jdbc:postgresql://" + this + "/" + URLEncoder.encode(database, UTF_8) + query;
  }

  public IllegalStateException cannotConnect(Throwable cause) {
    return new IllegalStateException(
        "cannot connect to PostgreSQL at " + this + ": " + cause.getMessage());
  }

  /** Returns only {@code host:port}, which is safe to log. */
  @Override
  public String toString() {
    return host + ":" + port;
  }

  private static int number(String name, String text, int max) {
    if (!text.matches("[1-9]\\d{0,4}") || Integer.parseInt(text) > max) {
      throw new IllegalStateException(name + " must be a whole number from 1 to " + max);
    }
    return Integer.parseInt(text);
  }
}

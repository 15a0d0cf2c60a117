package cbench.contract;

import static java.util.Map.entry;

import cbench.api.Postgres;
import cbench.api.Script;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The private PostgreSQL that all tests share, and a connection from which to watch it. */
final class Database {
  static final int POOL = 2;

  private static final Script SCRIPT =
      Postgres.service(
              POOL,
              List.of(
                  "create table kept (id bigint)",
                  "create sequence runs",
                  "select nextval('runs')"))
          .script();

  private static @Nullable Database shared;

  private final ListeningProcess program;
  private final Connection connection;

  Database(ListeningProcess program) throws Exception {
    this.program = program;
    String url = "jdbc:postgresql://" + program.address() + "/" + Postgres.DATABASE;
    TestSupport.await(() -> acceptsLogin(url));
    connection = DriverManager.getConnection(url, Postgres.USER, "");
  }

  static boolean isInstalled() {
    return SCRIPT.needs().stream().allMatch(need -> need.find().isPresent());
  }

  /** Starts the shared database on first use. Skips the test if PostgreSQL is not installed. */
  static synchronized Database shared() throws Exception {
    if (shared == null) {
      ListeningProcess program = ListeningProcess.service(SCRIPT);
      Runtime.getRuntime().addShutdownHook(new Thread(program::close));
      shared = new Database(program);
    }
    return shared;
  }

  /**
   * Returns variables under which {@code q0} counts its runs, {@code q1} fails, {@code q2} blocks
   * during {@link #hold}, and {@code q3} stores its transaction's number.
   */
  Map<String, String> environment() {
    return Map.ofEntries(
        entry(Postgres.VARIABLE, program.address()),
        entry("POSTGRES_POOL", Integer.toString(POOL)),
        entry("CBENCH_SQL_0", "select nextval('runs')"),
        entry("CBENCH_SQL_1", "select 1 / (500 - n) from generate_series(1, 500) n"),
        entry("CBENCH_SQL_2", "select 1 from pg_advisory_xact_lock_shared(1)"),
        entry("CBENCH_SQL_3", "insert into kept values (txid_current())"));
  }

  long runs() throws SQLException {
    return number("select last_value from runs");
  }

  /** Returns the number of connections other than this one. */
  long clients() throws SQLException {
    return number("select count(*) - 1 from pg_stat_activity where usename = current_user");
  }

  /** Blocks each {@code q2} until the result is closed. */
  AutoCloseable hold() throws SQLException {
    number("select 1 from pg_advisory_lock(1)");
    return () -> number("select 1 from pg_advisory_unlock(1)");
  }

  /** Returns how many queries {@link #hold} is blocking. */
  long held() throws SQLException {
    return number("select count(*) from pg_locks where locktype = 'advisory' and not granted");
  }

  long number(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      rows.next();
      return rows.getLong(1);
    }
  }

  /** PostgreSQL opens its port a moment before it accepts logins. */
  private static boolean acceptsLogin(String url) {
    try (var _ = DriverManager.getConnection(url, Postgres.USER, "")) {
      return true;
    } catch (SQLException _) {
      return false;
    }
  }
}

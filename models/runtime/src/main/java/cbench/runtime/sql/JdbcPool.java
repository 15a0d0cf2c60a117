package cbench.runtime.sql;

import static org.postgresql.core.QueryExecutor.QUERY_DESCRIBE_ONLY;

import cbench.runtime.StepFailure;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.pool.HikariPool;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseStatement;

/** Runs {@code sql} steps on JDBC and HikariCP. It is loaded only if there is a statement. */
public final class JdbcPool {
  private static final long OPENING_MILLIS = 10_000;

  /** HikariCP pauses for a second after each failed attempt. */
  private static final int ATTEMPTS = 30;

  private final List<String> statements;
  private final @Nullable SqlSemaphore semaphore = SqlSemaphore.inherited();
  private final HikariPool pool;

  /** Opens the connections and prepares each statement, or throws with the reason why it cannot. */
  public JdbcPool(SqlSettings settings) {
    statements = settings.statements();
    // A worker runs one request at a time, and opens more only for parallel branches.
    int opened = semaphore == null ? settings.pool() : 1;
    try {
      pool = start(config(settings, opened));
      prepareOn(opened);
    } catch (SQLException | HikariPool.PoolInitializationException e) {
      throw settings.cannotConnect(e.getCause() instanceof SQLException inner ? inner : e);
    }
  }

  /** Runs statement {@code number} on this thread, and reads all that it returns. */
  public void run(int number) throws StepFailure {
    if (semaphore != null) {
      semaphore.acquire();
    }
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      for (boolean hasRows = statement.execute(statements.get(number));
          hasRows || statement.getUpdateCount() >= 0;
          hasRows = statement.getMoreResults()) {
        if (hasRows) {
          ResultSet rows = statement.getResultSet();
          while (rows.next()) {}
        }
      }
    } catch (SQLException e) {
      throw StepFailure.logged("statement " + number, e);
    } finally {
      if (semaphore != null) {
        semaphore.release();
      }
    }
  }

  public int statementCount() {
    return statements.size();
  }

  private static HikariConfig config(SqlSettings settings, int opened) {
    var config = new HikariConfig();
    config.setJdbcUrl(settings.jdbcUrl());
    config.setUsername(settings.user());
    config.setPassword(settings.password().isEmpty() ? null : settings.password());
    config.setMaximumPoolSize(settings.pool());
    config.setMinimumIdle(opened);
    // 0 turns each off: only the client gives up, and no connection is replaced while measuring.
    config.setConnectionTimeout(0);
    config.setIdleTimeout(0);
    config.setMaxLifetime(0);
    config.setKeepaliveTime(0);
    config.addDataSourceProperty("loginTimeout", "30");
    // This prepares plain statements, in which ? is PostgreSQL's operator and not a parameter.
    config.addDataSourceProperty("preferQueryMode", "extendedCacheEverything");
    config.validate();
    return config;
  }

  /** Starts the pool, and tries again while PostgreSQL is still starting up. */
  private static HikariPool start(HikariConfig config) {
    for (int attempt = 1; ; attempt++) {
      try {
        return new HikariPool(config);
      } catch (HikariPool.PoolInitializationException e) {
        if (attempt == ATTEMPTS
            || !(e.getCause() instanceof SQLException cause)
            || !SqlSettings.STARTING_UP.equals(cause.getSQLState())) {
          throw e;
        }
      }
    }
  }

  /** Borrows all the connections at once, which proves that they are open. */
  private void prepareOn(int connections) throws SQLException {
    var borrowed = new ArrayList<Connection>();
    while (borrowed.size() < connections) {
      borrowed.add(pool.getConnection(OPENING_MILLIS));
    }
    for (String text : statements) {
      try (Statement statement = borrowed.getFirst().createStatement()) {
        statement.unwrap(BaseStatement.class).executeWithFlags(text, QUERY_DESCRIBE_ONLY);
      } catch (SQLException | RuntimeException e) {
        String cause = e instanceof SQLException ? e.getMessage() : "it may take no parameters";
        throw new IllegalStateException("cannot prepare \"" + text + "\": " + cause);
      }
    }
    for (Connection connection : borrowed) {
      connection.close();
    }
  }
}

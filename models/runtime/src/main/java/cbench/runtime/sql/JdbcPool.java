package cbench.runtime.sql;

import static org.postgresql.core.QueryExecutor.QUERY_DESCRIBE_ONLY;

import cbench.runtime.StepFailure;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.pool.HikariPool;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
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
  private final @Nullable Duration poolTimeout;

  /** Opens the connections and prepares each statement, or throws with the reason why it cannot. */
  public JdbcPool(SqlSettings settings) {
    statements = settings.statements();
    poolTimeout = settings.poolTimeout();
    // A worker runs one request at a time, and opens more only for parallel branches.
    int opened = semaphore == null ? settings.pool() : 1;
    try {
      pool = start(config(settings, opened));
      prepareOn(opened);
    } catch (SQLException | HikariPool.PoolInitializationException e) {
      throw settings.cannotConnect(e.getCause() instanceof SQLException inner ? inner : e);
    }
  }

  /** One connection, which is held until the transaction ends. One thread at a time may use it. */
  public final class Transaction {
    private final Connection connection;

    private Transaction(Connection connection) {
      this.connection = connection;
    }

    public void run(int number) throws StepFailure {
      execute(connection, number);
    }

    /** Gives the connection back. The pool rolls back whatever has not been committed. */
    public void end(boolean commit) throws StepFailure {
      try (connection) {
        if (commit) {
          connection.commit();
        }
      } catch (SQLException e) {
        throw failure("the end of a transaction", e);
      } finally {
        release();
      }
    }
  }

  /** Runs statement {@code number} on this thread, and reads all that it returns. */
  public void run(int number) throws StepFailure {
    Connection connection = borrow();
    try (connection) {
      execute(connection, number);
    } catch (SQLException e) {
      throw failure("statement " + number, e);
    } finally {
      release();
    }
  }

  public Transaction begin() throws StepFailure {
    var transaction = new Transaction(borrow());
    try {
      transaction.connection.setAutoCommit(false);
      return transaction;
    } catch (SQLException e) {
      transaction.end(false);
      throw failure("the start of a transaction", e);
    }
  }

  private Connection borrow() throws StepFailure {
    if (semaphore != null && !semaphore.acquire(poolTimeout)) {
      throw StepFailure.noConnection();
    }
    try {
      // A worker that has its place may still have to open a connection, which is no wait for the
      // pool.
      return poolTimeout == null || semaphore != null
          ? pool.getConnection()
          : pool.getConnection(Math.max(1, poolTimeout.toMillis()));
    } catch (SQLException e) {
      release();
      throw e instanceof SQLTransientConnectionException && e.getCause() == null
          ? StepFailure.noConnection()
          : failure("the pool", e);
    }
  }

  private void release() {
    if (semaphore != null) {
      semaphore.release();
    }
  }

  private void execute(Connection connection, int number) throws StepFailure {
    try (Statement statement = connection.createStatement()) {
      for (boolean hasRows = statement.execute(statements.get(number));
          hasRows || statement.getUpdateCount() >= 0;
          hasRows = statement.getMoreResults()) {
        if (hasRows) {
          ResultSet rows = statement.getResultSet();
          while (rows.next()) {}
        }
      }
    } catch (SQLException e) {
      throw failure("statement " + number, e);
    }
  }

  private static StepFailure failure(String what, SQLException cause) {
    return SqlSettings.TIMED_OUT.equals(cause.getSQLState())
        ? StepFailure.late()
        : StepFailure.logged(what, cause);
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
    if (settings.timeout() != null) {
      config.setConnectionInitSql(
          "SET statement_timeout = " + Math.max(1, settings.timeout().toMillis()));
    }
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

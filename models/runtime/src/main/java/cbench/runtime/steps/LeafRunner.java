package cbench.runtime.steps;

import cbench.api.Step;
import cbench.api.Xorshift;
import cbench.runtime.Startup;
import cbench.runtime.StepFailure;
import cbench.runtime.sql.JdbcPool;
import cbench.runtime.sql.SqlSettings;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs any leaf step in its blocking form, on the calling thread. Interpreters choose that thread.
 * Each instance is thread-safe, and has its own backend connections.
 */
public final class LeafRunner {
  private static final CallRunner CALLS = CallRunner.fromEnvironment();
  private static @Nullable JdbcPool sharedPool;

  private final BlockingBackend backend = new BlockingBackend(Startup.backend());
  private final @Nullable JdbcPool pool;

  private LeafRunner(@Nullable JdbcPool pool) {
    this.pool = pool;
  }

  /** Returns a runner for a server that has its own database driver for {@code sql} steps. */
  public static LeafRunner withoutJdbc() {
    return new LeafRunner(null);
  }

  /** Returns a runner on the process's one JDBC pool, which is opened if there are statements. */
  static synchronized LeafRunner withJdbc() {
    Optional<SqlSettings> settings = SqlSettings.fromEnvironment();
    if (sharedPool == null && settings.isPresent()) {
      sharedPool = new JdbcPool(settings.get());
    }
    return new LeafRunner(sharedPool);
  }

  /**
   * Returns the state after the step.
   *
   * @throws IOException if the backend, a query or a user's code failed
   */
  public int run(Step.Leaf leaf, int state, RequestScope scope) throws IOException {
    return switch (leaf.kind()) {
      case CPU -> Xorshift.run(state, leaf.amount());
      case WAIT, BLOCK -> backend.call(state, scope.call(leaf));
      case PIN -> NativeSleep.run(leaf.amount(), state);
      case ALLOC -> scope.allocate(leaf.amount(), state);
      case LEAK -> RequestScope.leak(leaf.amount(), state);
      case FILE -> ScratchFile.run(leaf.amount(), state);
      case SQL -> query(leaf.amount(), state, scope.transaction());
      case CALL -> CALLS.run(leaf.amount(), state);
      case RESPOND -> Xorshift.next(state);
      case HOLD, TRANSACTION, PARALLEL, LOCKED, SEQUENCE ->
          throw new IllegalArgumentException(leaf + " is a group");
    };
  }

  /** Takes a connection from the pool, which may block. The caller must end the transaction. */
  JdbcPool.Transaction begin() throws StepFailure {
    if (pool == null) {
      throw new StepFailure(SqlSettings.PREFIX + "0 is not set");
    }
    return pool.begin();
  }

  private int query(long number, int state, JdbcPool.@Nullable Transaction transaction)
      throws StepFailure {
    if (pool == null || number >= pool.statementCount()) {
      throw new StepFailure(SqlSettings.PREFIX + number + " is not set");
    }
    if (transaction == null) {
      pool.run((int) number);
    } else {
      transaction.run((int) number);
    }
    return Xorshift.next(state);
  }
}

package cbench.runtime;

import cbench.api.Step;
import cbench.api.Xorshift;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every leaf step in its plain, blocking form. Interpreters decide where to run it. */
final class Leaves {

  /** One for the process, opened with its first interpreter. */
  private static final @Nullable Sql SQL = openSql();

  private final BlockingSteps blocking = new BlockingSteps();

  /**
   * The state after the step.
   *
   * @throws IOException if the backend, a query or a user's code failed
   */
  int run(Step.Leaf leaf, int state, Scope scope) throws IOException {
    return switch (leaf.kind()) {
      case CPU -> Xorshift.run(state, leaf.amount());
      case SQL -> query(leaf.amount(), state);
      case ALLOC, LEAK -> scope.allocate(leaf, state);
      default -> blocking.run(leaf, state);
    };
  }

  private static @Nullable Sql openSql() {
    Optional<SqlSettings> settings = SqlSettings.fromEnvironment();
    return settings.isEmpty() ? null : new Sql(settings.get());
  }

  private static int query(long number, int state) throws StepFailure {
    if (SQL == null || number >= SQL.statementCount()) {
      throw new StepFailure(SqlSettings.PREFIX + number + " is not set");
    }
    SQL.run((int) number);
    return Xorshift.next(state);
  }
}

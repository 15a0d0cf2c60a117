package cbench.spring.webflux;

import static org.springframework.core.NestedExceptionUtils.getMostSpecificCause;

import cbench.runtime.StepFailure;
import cbench.runtime.sql.SqlSettings;
import io.r2dbc.pool.ConnectionPool;
import io.r2dbc.pool.ConnectionPoolConfiguration;
import io.r2dbc.postgresql.PostgresqlConnectionConfiguration;
import io.r2dbc.postgresql.PostgresqlConnectionFactory;
import io.r2dbc.postgresql.client.SSLMode;
import io.r2dbc.spi.R2dbcException;
import io.r2dbc.spi.R2dbcTimeoutException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.connection.R2dbcTransactionManager;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.reactive.TransactionalOperator;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import reactor.core.publisher.Mono;
import reactor.netty.resources.LoopResources;
import reactor.util.retry.Retry;

/** Runs {@code sql} steps on R2DBC. All connections are opened first, and none is replaced. */
@Component
final class R2dbcPool {

  private static final Duration OPENING = Duration.ofSeconds(30);

  private final List<Mono<Void>> statements;
  private final @Nullable TransactionalOperator transactions;

  R2dbcPool(LoopResources loops) {
    SqlSettings settings = SqlSettings.fromEnvironment().orElse(null);
    if (settings == null) {
      statements = List.of();
      transactions = null;
      return;
    }
    ConnectionPool pool = open(settings, loops);
    // Without named parameters, a colon in a statement reaches PostgreSQL as it was written.
    DatabaseClient client =
        DatabaseClient.builder().connectionFactory(pool).namedParameters(false).build();
    statements =
        settings.statements().stream()
            .map(text -> client.sql(text).map(_ -> true).all().then())
            .toList();
    transactions =
        TransactionalOperator.create(
            new R2dbcTransactionManager(pool),
            new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_REQUIRES_NEW));
  }

  /** Runs statement {@code number}, and reads all that it returns. */
  Mono<Void> run(long number) {
    if (number >= statements.size()) {
      return Mono.error(new StepFailure(SqlSettings.PREFIX + number + " is not set"));
    }
    return statements.get((int) number).onErrorMap(e -> failure("statement " + number, e));
  }

  /** Runs the work's statements in a transaction of their own, on one connection. */
  Mono<Integer> transaction(Mono<Integer> work) {
    if (transactions == null) {
      return Mono.error(new StepFailure(SqlSettings.PREFIX + "0 is not set"));
    }
    return transactions
        .transactional(work)
        .onErrorMap(e -> e instanceof IOException ? e : failure("a transaction", e));
  }

  private static StepFailure failure(String what, Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof R2dbcException e && SqlSettings.TIMED_OUT.equals(e.getSqlState())) {
        return StepFailure.late();
      }
      if (cause instanceof R2dbcTimeoutException) {
        return StepFailure.noConnection();
      }
    }
    return StepFailure.logged(what, getMostSpecificCause(error));
  }

  private static ConnectionPool open(SqlSettings settings, LoopResources loops) {
    var driver = new PostgresqlConnectionFactory(configuration(settings, loops));
    var pool =
        new ConnectionPool(
            ConnectionPoolConfiguration.builder(driver)
                .initialSize(settings.pool())
                .maxSize(settings.pool())
                .maxAcquireTime(
                    Objects.requireNonNullElse(
                        settings.poolTimeout(), ConnectionPoolConfiguration.NO_TIMEOUT))
                .acquireRetry(0)
                .maxIdleTime(ConnectionPoolConfiguration.NO_TIMEOUT)
                .build());
    try {
      Retry starting =
          Retry.fixedDelay(Long.MAX_VALUE, Duration.ofMillis(100)).filter(R2dbcPool::isStartingUp);
      driver
          .create()
          .retryWhen(starting)
          .flatMap(first -> first.close())
          .then(Mono.defer(pool::warmup))
          .block(OPENING);
    } catch (RuntimeException e) {
      throw settings.cannotConnect(getMostSpecificCause(e));
    }
    return pool;
  }

  private static boolean isStartingUp(Throwable error) {
    return error instanceof R2dbcException e && SqlSettings.STARTING_UP.equals(e.getSqlState());
  }

  private static PostgresqlConnectionConfiguration configuration(
      SqlSettings settings, LoopResources loops) {
    var builder =
        PostgresqlConnectionConfiguration.builder()
            .host(settings.host())
            .port(settings.port())
            .database(settings.database())
            .username(settings.user())
            .password(settings.password())
            // This is JDBC's default.
            .sslMode(SSLMode.PREFER)

            // The server's loops take connections in turn; client loops would all be the first one.
            .loopResources(_ -> loops.onServer(LoopResources.DEFAULT_NATIVE));
    Optional.ofNullable(settings.timeout()).ifPresent(builder::statementTimeout);
    for (Map.Entry<String, String> parameter : settings.parameters().entrySet()) {
      switch (parameter.getKey()) {
        case "sslmode" -> builder.sslMode(SSLMode.fromValue(parameter.getValue()));
        case "sslrootcert" -> builder.sslRootCert(parameter.getValue());
        case "currentSchema" -> builder.schema(parameter.getValue());
        default ->
            throw new IllegalStateException(
                "spring-webflux cannot pass "
                    + parameter.getKey()
                    + " to R2DBC; a PostgreSQL URL may give sslmode, sslrootcert and currentSchema");
      }
    }
    return builder.build();
  }
}

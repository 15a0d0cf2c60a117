package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks each way in which a server borrows a connection against both of the pool's timeouts. */
@Tag("process")
final class SqlTimeoutTest {
  @ParameterizedTest
  @ValueSource(strings = {"thread-pool", "fork-pool workers=2", "spring-webflux"})
  void aRequestGivesUpOnAFullPoolAndOnASlowQuery(String config) throws Exception {
    Database database = Database.shared();
    var environment = new HashMap<>(database.environment());
    environment.putAll(
        Map.of(
            "POSTGRES_POOL",
            "1",
            "POSTGRES_POOL_TIMEOUT",
            "1000000",
            "POSTGRES_TIMEOUT",
            "1000000"));
    try (var server = new Server(ModelConfig.of(config), environment)) {
      Client holder = server.send(Oracle.request(1, "T(wHELD,q0)"));
      CountDownLatch remoteCall = server.backend.nextHeld();
      assertThat(server.send(Oracle.request(1, "q0")).read().status()).isEqualTo(503);
      remoteCall.countDown();
      assertThat(holder.read().status()).isEqualTo(200);
      try (var _ = database.hold()) {
        assertThat(server.send(Oracle.request(1, "T(q2)")).read().status()).isEqualTo(504);
      }
      assertThat(server.send(Oracle.request(1, "q0")).read().status()).isEqualTo(200);
    }
  }
}

package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cbench.api.Reply;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks how the runtime opens and limits its connection pool, and what it says when it cannot. */
@Tag("process")
final class SqlTest {
  private static Map<String, String> with(String... changes) throws Exception {
    var environment = new HashMap<>(Database.shared().environment());
    for (int i = 0; i < changes.length; i += 2) {
      environment.put(changes[i], changes[i + 1]);
    }
    return environment;
  }

  @Test
  void opensThePoolFirstAndRunsTextAsItIsWritten() throws Exception {
    Map<String, String> environment =
        with(
            "POSTGRES_POOL", "6",
            "CBENCH_SQL_3",
                "select nextval('runs') where '{\"a\": 1}'::jsonb ? 'a'; set jit = off");
    long before = Database.shared().runs();
    try (var server = new Server(ModelConfig.of("netty"), environment)) {
      assertThat(Database.shared().clients()).isGreaterThanOrEqualTo(6);
      assertThat(Database.shared().runs()).as("preparing runs nothing").isEqualTo(before);
      for (int i = 0; i < 8; i++) {
        assertThat(server.get("/work?seed=1&steps=q3")).isEqualTo(Reply.ok(270369));
        assertThat(server.get("/work?seed=1&steps=q1").status()).isEqualTo(502);
      }
      assertThat(Database.shared().runs()).isEqualTo(before + 8);
      assertThat(server.get("/work?seed=1&steps=q4").body()).isEqualTo("CBENCH_SQL_4 is not set");
      assertThat(server.log().lines()).singleElement().asString().contains("division by zero");
    }
  }

  @Test
  void aWorkersParallelQueriesOverlapUpToThePool() throws Exception {
    Database database = Database.shared();
    try (var server = new Server(ModelConfig.of("fork-pool workers=1"), with());
        var _ = database.hold()) {
      server.send(Oracle.request(1, "P(q2,q2,q2)"));
      TestSupport.await(() -> database.held() == Database.POOL);

      server.process.children().forEach(ProcessHandle::destroyForcibly);
      assertThat(server.awaitExit()).isNotZero();
      assertThat(server.log()).contains("a worker exited with 137");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "reactor | select * from absent | relation \"absent\" does not exist",
        "tomcat | select $1 | it may take no parameters",
        "fork-pool workers=1 | selct 1 | syntax error"
      })
  void endsOnAStatementThatCannotBePrepared(String text, String statement, String cause)
      throws Exception {
    assertThat(lastLogLine(ModelConfig.of(text), with("CBENCH_SQL_1", statement)))
        .contains("cannot prepare \"" + statement, cause);
  }

  @Test
  void endsWithoutThePasswordWhenItCannotLogIn() throws Exception {
    String address = with().get("POSTGRES");
    String url = "postgresql://ann:hunter2@" + address + "/postgres";
    assertThat(lastLogLine(ModelConfig.of("thread-pool"), with("POSTGRES", url)))
        .contains("cannot connect to PostgreSQL at " + address, "\"ann\"");
  }

  @Test
  void loadsNoDriverWithoutAStatement() throws Exception {
    try (var server =
        new Server(ModelConfig.of("fork-pool workers=1"), List.of(), List.of("-verbose:class"))) {
      assertThat(server.get("/work?seed=1&steps=q0").status()).isEqualTo(502);
      assertThat(server.log())
          .contains("cbench.runtime.steps.LeafRunner")
          .doesNotContain("java.sql.", "com.zaxxer.", "org.postgresql.");
    }
  }

  private static String lastLogLine(ModelConfig config, Map<String, String> environment) {
    AssertionError error =
        assertThrows(AssertionError.class, () -> new Server(config, environment).close());
    assertThat(error).hasMessageNotContaining("hunter2");
    return error.getMessage().lines().toList().getLast();
  }
}

package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.api.Postgres;
import cbench.api.Script;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Checks the private PostgreSQL server. */
@Tag("process")
final class PostgresTest {
  @Test
  void runsItsSetupAsWrittenAndLeavesNothingBehind() throws Exception {
    String text = "$(touch x) `y` \\n é;\n\nz";
    List<String> setup =
        List.of(
            "create table t (a text) -- no semicolon", "insert into t values ('" + text + "');");
    try (ListeningProcess program =
        ListeningProcess.service(Postgres.service(300, setup).script())) {
      var database = new Database(program);
      assertThat(database.number("select count(*) from t where a = '" + text + "'")).isOne();
      assertThat(database.number("select reltuples from pg_class where relname = 't'")).isOne();
      assertThat(program.log()).isEmpty();
      assertThat(database.number("show max_connections")).isGreaterThan(300);
      assertThatThrownBy(() -> database.number("select length(pg_read_file('PG_VERSION'))"))
          .hasMessageContaining("permission denied");
      // The file's fifth and sixth lines are the folder of its Unix socket, and its address.
      Path lock = program.folder.resolve("data/postmaster.pid");
      assertThat(Files.readAllLines(lock).subList(4, 6)).containsExactly("", "127.0.0.1");

      List<ProcessHandle> tree = program.process.descendants().toList();
      program.process.toHandle().destroy();
      assertThat(program.process.waitFor(30, TimeUnit.SECONDS)).as("a client is no bar").isTrue();
      assertThat(tree).isNotEmpty().noneMatch(ProcessHandle::isAlive);
      assertThat(lock).as("removed once the shared memory is").doesNotExist();
    }
  }

  @Test
  void neverOpensIfItsSetupFails() {
    Script script = Postgres.service(1, List.of("create tabel t ()")).script();
    script.needs().forEach(TestSupport::find);
    assertThatThrownBy(() -> ListeningProcess.service(script).close())
        .hasMessageContainingAll("syntax error", "create tabel t ()");
  }
}

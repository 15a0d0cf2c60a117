package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Launch;
import cbench.api.Reply;
import cbench.api.Request;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that worker processes are real, are replaced, and never outlive their front process. */
@Tag("process")
final class WorkersTest {

  @Test
  void aDeadWorkerFailsItsOneRequestAndIsReplaced() throws Exception {
    try (var server = new Server("fork-pool workers=1")) {
      Client client = server.send(Oracle.request(1, "wHELD"));
      server.backend.nextHeld();
      server.process.children().forEach(ProcessHandle::destroyForcibly);
      assertThat(client.read().status()).isEqualTo(502);
      assertThat(client.get("/work?seed=9")).isEqualTo(Reply.ok(9));
    }
  }

  @Test
  void eachRequestGetsANewProcessAtMaxRequestsOne() throws Exception {
    try (var server = new Server("fork-pool workers=1 max-requests=1")) {
      ProcessHandle first = server.process.children().findFirst().orElseThrow();
      for (int i = 1; i <= 3; i++) {
        assertThat(server.get("/work?seed=1&steps=w1").status()).isEqualTo(200);
        assertThat(server.backend.connections).hasValue(i);
      }
      TestSupport.await(() -> !first.isAlive());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fork-pool workers=2", "queue-workers workers=2"})
  void busyWorkersExitWhenTheFrontIsKilled(String config) throws Exception {
    try (var server = new Server(config)) {
      server.send(Oracle.request(1, "wHELD"));
      server.backend.nextHeld();
      List<ProcessHandle> workers = server.process.children().toList();
      assertThat(workers).hasSize(2);
      server.process.toHandle().destroyForcibly();
      for (ProcessHandle worker : workers) {
        // An exited process has no command, even where nothing reaps orphans.
        TestSupport.await(() -> worker.info().command().isEmpty());
      }
    }
  }

  @Test
  void jobsAnsweredOnEnqueueAreAccountedFor() throws Exception {
    try (var server = new Server("queue-workers workers=1 reply=on-enqueue")) {
      long sum = 0;
      for (int seed = 1; seed <= 3; seed++) {
        Request request = Oracle.request(seed, seed == 1 ? "wHELD" : "c500,w1");
        assertThat(server.get(request.target())).isEqualTo(new Reply(202, "" + seed));
        sum += Long.parseLong(Oracle.answer(request).body());
      }
      assertThat(server.get(Oracle.request(4, "wERR").target()).status()).isEqualTo(202);
      assertThat(server.get("/jobs").body()).startsWith("done=0 pending=4 sum=0 backlog=4 ");
      server.backend.nextHeld().countDown();
      TestSupport.await(() -> server.get("/jobs").body().contains("pending=0"));
      assertThat(server.get("/jobs?reset").body())
          .matches("done=4 pending=0 sum=" + sum + " backlog=4 p50_us=[1-9]\\d* p99_us=[1-9]\\d*");
      assertThat(server.get("/jobs").body())
          .isEqualTo("done=0 pending=0 sum=0 backlog=0 p50_us=0 p99_us=0");
    }
  }

  @Test
  void aNamedRedisIsLeftAsItWasFound() throws Exception {
    Launch.Service service = ModelConfig.of("queue-workers").launch().services().getFirst();
    try (ListeningProcess redis = ListeningProcess.service(service.script());
        var server =
            new Server("queue-workers workers=1 reply=on-enqueue redis=" + redis.address());
        Client console = redis.connect()) {
      for (int i = 0; i < 3; i++) {
        server.get(Oracle.request(1, "wHELD").target());
      }
      assertThat(console.write("DBSIZE\r\n").line()).isEqualTo(":1");
      server.process.getOutputStream().close();
      assertThat(server.awaitExit()).isZero();
      assertThat(console.write("DBSIZE\r\n").line()).isEqualTo(":0");
    }
  }
}

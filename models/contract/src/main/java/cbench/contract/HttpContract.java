package cbench.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.api.Reply;
import cbench.api.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Checks that a server speaks HTTP/1.1, on the address that it is given. */
interface HttpContract extends ContractPart {

  @Test
  @EnabledOnOs(OS.LINUX)
  default void listensOnItsHostAlone() throws IOException {
    // This address would be taken if the server listened on every address.
    try (var beside =
        new ServerSocket(server().program.port, 1, InetAddress.ofLiteral("127.0.0.3"))) {
      assertThat(beside.isBound()).isTrue();
      assertAnswers(Oracle.request(1, ""));
    }
  }

  @Test
  default void answersPipelinedRequestsInOrder() throws IOException {
    List<Request> requests = List.of(supported(1, "w20000"), supported(2, ""), supported(3, "w1"));
    Client client = server().connect();
    client.write(
        requests.stream().map(request -> Client.head(request.target())).collect(joining()));
    client.write(Client.head("/nowhere"));
    for (Request request : requests) {
      assertThat(client.read()).isEqualTo(Oracle.answer(request));
    }
    assertThat(client.read().status()).isEqualTo(404);
  }

  @Test
  default void readsARequestThatComesInPiecesAndClosesWhenAsked() throws Exception {
    Client client = server().connect();
    for (String piece :
        List.of(
            "GE",
            "T /work?seed=1&st",
            "eps=c1 HTTP/1.1\r",
            "\nHost: a\r\nConnection: close\r\n\r",
            "\n")) {
      client.write(piece);
      Thread.sleep(5);
    }
    assertThat(client.read()).isEqualTo(new Reply(200, "270369"));
    assertThat(client.isAtEnd()).isTrue();
  }

  @Test
  default void takesTheLongestRequest() throws IOException {
    Request request = Oracle.request(1, "c1,".repeat(5454) + "c10");
    assertThat(request.target()).hasSize(Request.MAX_TARGET);
    assertAnswers(request);
  }

  @Test
  default void refusesWhatItCannotRead() throws IOException {
    assertThat(server().get("/work?seed=0").status()).isEqualTo(400);
    // A script may treat a letter that it does not know as a step that it cannot run.
    for (String unknown : List.of("z1", "Z(c1)", "c1,z1")) {
      assertThat(server().get("/work?seed=1&steps=" + unknown).status())
          .as(unknown)
          .isIn(server().config.isScript() ? List.of(400, 501) : List.of(400));
    }
    assertThat(server().connect().write("not http at all\r\n\r\n").read().status()).isEqualTo(400);
  }

  @Test
  default void refusesWhatIsPastALimit() throws IOException {
    assumeTrue(!server().config.isScript(), "a script may leave the limits to cbench");
    for (String steps : List.of("a99999999999", "c1,".repeat(6000) + "c1")) {
      assertThat(server().get("/work?seed=1&steps=" + steps).status()).as(steps).isEqualTo(400);
    }
    String post = "POST /work?seed=1 HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nhi";
    assertThat(server().connect().write(post).read().status()).isEqualTo(405);
  }

  @Test
  default void outlivesAClientThatLeavesMidRequest() throws Exception {
    Client leaving = server().send(supported(1, "wHELD"));
    CountDownLatch call = server().backend.nextHeld();
    leaving.abort();
    call.countDown();
    server().connect().write("GET /work?se").close();
    assertAnswers(Oracle.request(5, "w1000"));
  }
}

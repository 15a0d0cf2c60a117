package cbench.harness.generator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResponseReaderTest {
  private static final String BODY = "Content-Length: 2\r\n\r\n42";
  private static final String CHUNKS =
      "Transfer-Encoding: chunked\r\n\r\n1\r\n4\r\n1;note=x\r\n2\r\n0\r\n";

  static Stream<String> fortyTwos() {
    return Stream.concat(
        Stream.of(
                BODY,
                CHUNKS + "\r\n",
                CHUNKS + "Checksum: 1\r\nMore: 2\r\n\r\n",
                CHUNKS.replace("chunked", "gzip, Chunked") + "\r\n",
                "content-length:2 \r\n\r\n42",
                "Content-Length: 2\r\n" + BODY,
                "Empty:\r\nLatin: café ÿ\r\nFolded: a\r\n\tb\r\n" + BODY,
                "Spaced : a\r\n" + BODY,
                "Host: a b:c\r\nHost: d\r\nContent-Type: ;;=\r\nDate: never\r\n" + BODY,
                "Set-Cookie: " + "x".repeat(100_000) + "\r\n" + BODY,
                "A: b\r\n".repeat(2000) + BODY)
            .map(rest -> "HTTP/1.1 200 OK\r\n" + rest),
        Stream.of(
            "HTTP/1.1 200\r\n" + BODY,
            "HTTP/1.1 200 \r\n" + BODY,
            "HTTP/1.1 200 Très bien\r\n" + BODY,
            "HTTP/1.1 200 OK\nContent-Length: 2\n\n42",
            "\r\nHTTP/1.1 200 OK\r\n" + BODY,
            "HTTP/1.0 200 OK\r\nConnection: Keep-Alive\r\n" + BODY,
            "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 200 OK\r\n"
                + BODY));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("fortyTwos")
  void endsAtTheLastByteHoweverThePacketsFall(String response) {
    var reader = new ResponseReader();
    for (int size : new int[] {1, 2, 1 << 20, 1 << 20, 7, 1 << 20}) {
      assertThat(feed(reader, response, size))
          .as("%s", reader.error())
          .isEqualTo(response.length());
      assertThat(List.of(reader.status(), reader.number(), reader.reusable()))
          .isEqualTo(List.of(200, 42L, true));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "false, 204 No Content, Server: x",
    "false, 204 No Content, Content-Length: 5",
    "false, 304 Not Modified, Content-Length: 5",
    "false, 304 Not Modified, Transfer-Encoding: chunked",
    "true, 200 OK, Content-Length: 5",
    "true, 200 OK, Transfer-Encoding: chunked",
    "true, 200 OK, Server: x"
  })
  void expectsNoBodyWhereThereIsNone(boolean head, String status, String header) {
    var reader = new ResponseReader();
    reader.expect(head, 0);
    String response = "HTTP/1.1 " + status + "\r\n" + header + "\r\n\r\n";
    for (int size : new int[] {1, 1000, 3}) {
      assertThat(feed(reader, response, size)).isEqualTo(response.length());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP/1.0 200 OK\r\n\r\n42",
        "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n42",
        "HTTP/1.1 200 OK\r\n\r\n42"
      })
  void aBodyWithoutALengthEndsWithTheConnection(String response) {
    var reader = new ResponseReader();
    assertThat(feed(reader, response, 5)).isEqualTo(-1);
    assertThat(reader.readEnd()).isTrue();
    assertThat(reader.number()).isEqualTo(42);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP/1.0 200 OK\r\n",
        "HTTP/1.1 200 OK\r\nconnection: Upgrade, CLOSE\r\n",
        "HTTP/1.1 200 OK\r\nConnection: close\r\nConnection: keep-alive\r\n"
      })
  void knowsWhenTheConnectionWillClose(String start) {
    var reader = new ResponseReader();
    assertThat(feed(reader, start + BODY, 1000)).isPositive();
    assertThat(reader.reusable()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "HTTP/1.1 200 OK\r\n",
        "HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\n42",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n42\r\n",
        "HTTP/1.1 100 Continue\r\n\r\n"
      })
  void aResponseCutShortIsNone(String response) {
    var reader = new ResponseReader();
    assertThat(feed(reader, response, 1000)).isEqualTo(-1);
    assertThat(reader.readEnd()).isFalse();
  }

  @ParameterizedTest(name = "{index}")
  @ValueSource(
      strings = {
        "SSH-2.0-OpenSSH_9\r\n",
        "-ERR unknown command\r\n",
        "\0\0\4\4\0",
        "HTTP/1.1 abc\r\n\r\n",
        "HTTP/1.1 200 OK\r\nContent-Length: -1\r\n\r\n",
        "HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n42",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nxyz\r\n",
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n"
      })
  void saysWhenItIsNotHttp(String response) {
    var reader = new ResponseReader();
    assertThat(feed(reader, response, 1000)).isEqualTo(-1);
    assertThat(reader.error()).isNotNull();
  }

  @ParameterizedTest
  @CsvSource({
    "4294967295, 4294967295",
    "'42\n', 42",
    "'4\n2', -1",
    "4x, -1",
    "-4, -1",
    "'', -1",
    "18446744073709551658, -1"
  })
  void aBodyIsANumberOnlyIfThatIsAllItIs(String body, long number) {
    var reader = new ResponseReader();
    feed(reader, "HTTP/1.1 200 OK\r\nContent-Length: " + body.length() + "\r\n\r\n" + body, 1);
    assertThat(Math.max(-1, reader.number())).isEqualTo(number);
  }

  @Property(seed = "1", tries = 300)
  void aResponseOwesNothingToTheOneBefore(@ForAll long seed) {
    var random = new SplittableRandom(seed);
    var reader = new ResponseReader();
    for (int i = 0; i < 30; i++) {
      int status = random.nextInt(4) == 0 ? 503 : 200;
      long number = random.nextInt(200);
      int length = Long.toString(number).length();
      String rest =
          random.nextInt(4) == 0
              ? "Transfer-Encoding: chunked\r\n\r\n" + length + "\r\n" + number + "\r\n0\r\n\r\n"
              : "Content-Length: " + length + "\r\n\r\n" + number;
      String response = "HTTP/1.1 " + status + " X\r\n" + rest;
      assertThat(feed(reader, response, random.nextInt(1, 300))).isEqualTo(response.length());
      assertThat(List.of(reader.status(), reader.number())).isEqualTo(List.of(status, number));
    }
  }

  /** Returns how many bytes it took to complete a response, or -1. */
  private static int feed(ResponseReader reader, String text, int size) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    for (int at = 0; at < bytes.length && reader.error() == null; at += size) {
      ByteBuffer packet = ByteBuffer.wrap(bytes, at, Math.min(size, bytes.length - at));
      if (reader.read(packet)) {
        return packet.position();
      }
    }
    return -1;
  }
}

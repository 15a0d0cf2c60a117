package cbench.harness.generator;

import static cbench.harness.load.LoadSpecs.counts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import cbench.harness.BadUsage;
import cbench.harness.Installation;
import cbench.harness.data.DataTables;
import cbench.harness.dynamic.Values;
import cbench.harness.io.Loop;
import cbench.harness.io.Transport;
import cbench.harness.load.FailureCause;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoadSpecs;
import cbench.harness.load.LoopShare;
import cbench.harness.load.Pem;
import cbench.harness.load.Tally;
import cbench.harness.load.Tls;
import cbench.harness.os.ProcFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("process")
class HttpsTest {
  @TempDir static Path folder;
  private static SSLContext tls;

  /** One authority signs the server's certificate, and clients' with each form of key. */
  @BeforeAll
  static void makeCertificates() throws IOException, GeneralSecurityException {
    assumeTrue(
        (ProcFiles.LINUX && Installation.program("openssl").isPresent())
            || System.getenv("CBENCH_NO_SKIPS") != null,
        "OpenSSL is not installed");
    String script =
        """
        set -e
        openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out ca.key
        openssl req -x509 -key ca.key -subj /CN=ca -out ca.pem
        openssl ecparam -name prime256v1 -genkey -out ec.key
        openssl genrsa -out pkcs8.key 2048
        openssl rsa -in pkcs8.key -traditional -out rsa.key
        openssl genpkey -algorithm ed25519 -out ed.key
        openssl pkey -in ec.key -aes128 -passout pass:word -out encrypted.key
        echo subjectAltName=DNS:localhost,DNS:shop.test > names
        for name in ec pkcs8 rsa ed; do
          openssl req -new -key $name.key -subj /CN=$name |
            openssl x509 -req -CA ca.pem -CAkey ca.key -CAcreateserial -extfile names -out $name.pem
        done
        cat ec.pem ec.key > both.pem
        openssl pkcs12 -export -in ec.pem -inkey ec.key -passout pass:word -out server.p12
        """;
    Process openssl =
        new ProcessBuilder("sh", "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(openssl.getInputStream().readAllBytes(), UTF_8);
    assertThat(openssl.onExit().join().exitValue()).as(output).isZero();
    char[] password = "word".toCharArray();
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(folder.resolve("server.p12").toFile(), password), password);
    var authorities = KeyStore.getInstance("PKCS12");
    authorities.load(null, null);
    authorities.setCertificateEntry(
        "ca", Pem.certificates("", Files.readString(folder.resolve("ca.pem"))).getFirst());
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(authorities);
    tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
  }

  @ParameterizedTest
  @MethodSource("cbench.harness.load.LoadSpecs#transports")
  void speaksTlsAndNamesTheServer(Transport transport) throws IOException {
    var names = ConcurrentHashMap.newKeySet();
    ScriptedServer.Script script =
        call -> {
          names.addAll(serverNames(call));
          if (call.index() % 2 == 0) {
            call.send("HTTP/1.1 200 OK\r\nContent-Length: 200000\r\n\r\n" + "x".repeat(200_000));
          } else {
            call.send("HTTP/1.0 200 OK\r\n\r\nok");
            call.socket().close();
          }
        };
    try (ScriptedServer server = secure(script)) {
      assertThat(
              counts(
                  ask(
                      transport,
                      "https://localhost:" + server.port(),
                      Tls.read(true, null, null, null, null))))
          .containsExactly(6, 0, 0, 0);
      assertThat(names).containsExactly(new SNIHostName("localhost"));
    }
  }

  @Test
  void verifiesTheCertificateAndItsName() throws IOException {
    try (ScriptedServer server = secure(call -> call.send(ScriptedServer.OK))) {
      String named = "https://localhost:" + server.port();
      assertThatThrownBy(() -> ask(named, Tls.DEFAULT))
          .hasMessage("cannot connect: " + FailureCause.UNTRUSTED);
      assertThat(counts(ask(named, trusting(null, null)))).containsExactly(6, 0, 0, 0);
      assertThatThrownBy(() -> ask("https://127.0.0.1:" + server.port(), trusting(null, null)))
          .hasMessage("cannot connect: " + FailureCause.WRONG_NAME);
    }
  }

  @Test
  void theHostHeaderNamesAServerThatIsGivenByItsAddress() throws IOException {
    var names = ConcurrentHashMap.newKeySet();
    ScriptedServer.Script script =
        call -> {
          names.addAll(serverNames(call));
          call.send(ScriptedServer.OK);
        };
    try (ScriptedServer server = secure(script)) {
      String url = "https://127.0.0.1:" + server.port();
      assertThat(counts(ask(url, trusting(null, null), "host: shop.test:8443")))
          .containsExactly(6, 0, 0, 0);
      assertThatThrownBy(() -> ask(url, trusting(null, null), "Host: other.test"))
          .hasMessage("cannot connect: " + FailureCause.WRONG_NAME);
      Tls sni = Tls.read(false, "shop.test", folder.resolve("ca.pem"), null, null);
      assertThat(counts(ask(url, sni, "Host: other.test"))).containsExactly(6, 0, 0, 0);
      assertThat(names).containsExactly(new SNIHostName("shop.test"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ec.pem,ec.key",
    "pkcs8.pem,pkcs8.key",
    "rsa.pem,rsa.key",
    "ed.pem,ed.key",
    "both.pem,"
  })
  void presentsAClientCertificate(String cert, @Nullable String key) throws IOException {
    SSLServerSocket listener = listener();
    listener.setNeedClientAuth(true);
    try (var server = new ScriptedServer(listener, call -> call.send(ScriptedServer.OK))) {
      assertThat(counts(ask("https://localhost:" + server.port(), trusting(cert, key))))
          .containsExactly(6, 0, 0, 0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "missing.pem, ec.key, cert: cannot read the file",
    "ec.key, ec.key, cert: the file has no certificate",
    "ec.pem, , key: cert needs its private key",
    ", ec.key, key needs cert",
    "ec.pem, encrypted.key, key: it is encrypted",
    "ec.pem, ca.key, key: it does not belong",
    "ec.pem, rsa.key, key: it does not belong"
  })
  void saysWhatIsWrongWithAFile(@Nullable String cert, @Nullable String key, String message) {
    assertThatThrownBy(() -> trusting(cert, key))
        .isInstanceOf(BadUsage.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void theEndOfTlsEndsAResponseThoughTheConnectionStaysOpen() throws IOException {
    var listener =
        new ServerSocket(0, 50, InetAddress.getLoopbackAddress()) {
          @Override
          public Socket accept() throws IOException {
            var layered =
                (SSLSocket) tls.getSocketFactory().createSocket(super.accept(), "", 0, false);
            layered.setUseClientMode(false);
            return layered;
          }
        };
    ScriptedServer.Script script =
        call -> {
          call.send("HTTP/1.0 200 OK\r\n\r\nok");
          call.socket().shutdownOutput();
        };
    try (var server = new ScriptedServer(listener, script)) {
      assertThat(counts(ask("https://localhost:" + server.port(), trusting(null, null))))
          .containsExactly(6, 0, 0, 0);
    }
  }

  /** The generator asks to be woken only when enough of a long body has come. */
  @ParameterizedTest
  @MethodSource("cbench.harness.load.LoadSpecs#transports")
  void aLongBodyOverTlsIsReadToItsEndHoweverItIsCut(Transport transport) throws IOException {
    ScriptedServer.Script script =
        call -> {
          var random = new Random(call.index());
          int left = call.index() % 3 == 2 ? 2 : random.nextInt(17_000, 200_000);
          call.send("HTTP/1.1 200 OK\r\nContent-Length: " + left + "\r\n\r\n");
          for (int piece; left > 0; left -= piece) {
            piece = random.nextInt(Math.min(left, 60_000)) + 1;
            Thread.sleep(1);
            call.send("x".repeat(piece));
          }
        };
    try (var server = secure(script)) {
      assertThat(counts(ask(transport, "https://localhost:" + server.port(), trusting(null, null))))
          .containsExactly(6, 0, 0, 0);
    }
  }

  /** An Ed25519 key makes the generator use the JDK's engine, and any other BoringSSL. */
  static Stream<Arguments> engines() {
    return Stream.of("TLSv1.2", "TLSv1.3")
        .flatMap(version -> Stream.of("ec", "ed").map(key -> arguments(version, key)));
  }

  @ParameterizedTest
  @MethodSource("engines")
  void recordsMayBeCutAnywhere(String version, String key) throws IOException {
    ScriptedServer.Script script =
        call -> {
          call.send("HTTP/1.1 200 OK\r\nContent-Length: 40000\r\n\r\n");
          call.send("x".repeat(40_000));
        };
    try (var server = secure(version, script);
        var relay = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      Thread.startVirtualThread(() -> relayInPieces(relay, server.port()));
      Tally tally = ask("https://localhost:" + relay.getLocalPort(), client(key));
      assertThat(counts(tally)).containsExactly(6, 0, 0, 0);
      assertThat(server.requests()).hasSize(6);
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void sendsLargeBodiesWhole(String version, String key) throws IOException {
    String body = "0123456789".repeat(600_000);
    try (var server = secure(version, call -> call.send(ScriptedServer.OK))) {
      LoadSpec.Target target =
          LoadSpec.Target.get(URI.create("https://localhost:" + server.port()))
              .withMethod("PUT")
              .withBodyBase64(Base64.getEncoder().encodeToString(body.getBytes(UTF_8)))
              .withTls(client(key));
      LoadSpec spec = LoadSpecs.over(LoadSpecs.open(target, 1000, 3, 20_000), 3, 3, 1);
      assertThat(counts(LoadSpecs.run(Transport.best(), spec))).containsExactly(3, 0, 0, 0);
      assertThat(server.requests().stream().filter(r -> r.endsWith("\r\n\r\n" + body)).count())
          .isEqualTo(3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ec", "ed"})
  void followsAServerThatChangesItsKeys(String key) throws IOException {
    ScriptedServer.Script script =
        call -> {
          ((SSLSocket) call.socket()).startHandshake();
          call.send(ScriptedServer.OK);
        };
    try (var server = secure("TLSv1.3", script)) {
      assertThat(counts(ask("https://localhost:" + server.port(), client(key))))
          .containsExactly(6, 0, 0, 0);
      assertThat(server.requests()).hasSize(6);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ec", "ed"})
  void saysThatAServerDoesNotSpeakTls(String key) throws IOException {
    try (var listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      Thread.startVirtualThread(() -> refuseAsPlainServer(listener));
      assertThatThrownBy(() -> ask("https://localhost:" + listener.getLocalPort(), client(key)))
          .hasMessage("cannot connect: " + FailureCause.NOT_TLS);
    }
  }

  @Test
  void saysThatAServerWantsAClientCertificate() throws IOException {
    SSLServerSocket listener = listener();
    listener.setNeedClientAuth(true);
    try (var server = new ScriptedServer(listener, call -> call.send(ScriptedServer.OK))) {
      assertThat(ask("https://localhost:" + server.port(), trusting(null, null)).errors())
          .containsKey(FailureCause.CLIENT_CERTIFICATE.toString());
    }
  }

  @Test
  void givesUpOnAHandshakeThatIsNeverAnswered() throws IOException {
    try (var silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        var loop = new Loop(Transport.best(), List.of(), false)) {
      var target = LoadSpec.Target.get(URI.create("https://localhost:" + silent.getLocalPort()));
      LoadSpec spec = LoadSpecs.open(target, 0, 1, 1);
      var generator =
          new LoopGenerator(spec, LoopShare.WHOLE, loop, Connector.of(spec), new DataTables());
      generator.prepare().join();
      assertThat(generator.refusal()).isEqualTo(FailureCause.CONNECT_TIMEOUT);
    }
  }

  private static void refuseAsPlainServer(ServerSocket listener) {
    try (Socket socket = listener.accept()) {
      socket.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
      socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (IOException _) {
      // The client hung up.
    }
  }

  private static void relayInPieces(ServerSocket relay, int port) {
    try {
      for (int seed = 0; ; seed++) {
        Socket client = relay.accept();
        var server = new Socket(InetAddress.getLoopbackAddress(), port);
        var random = new Random(seed);
        Thread.startVirtualThread(() -> copy(client, server, () -> 64 * 1024));
        Thread.startVirtualThread(
            () -> copy(server, client, () -> 1 + random.nextInt(1 << random.nextInt(16))));
      }
    } catch (IOException _) {
      // The test is over.
    }
  }

  private static void copy(Socket from, Socket to, IntSupplier sizes) {
    var piece = new byte[64 * 1024];
    try (to) {
      to.setTcpNoDelay(true);
      for (int size; (size = from.getInputStream().read(piece, 0, sizes.getAsInt())) > 0; ) {
        to.getOutputStream().write(piece, 0, size);
        Thread.sleep(1);
      }
    } catch (IOException | InterruptedException _) {
      // One side hung up.
    }
  }

  private static Tls client(String key) {
    return trusting(key + ".pem", key + ".key");
  }

  private static List<SNIServerName> serverNames(ScriptedServer.Call call) {
    return ((ExtendedSSLSession) ((SSLSocket) call.socket()).getSession())
        .getRequestedServerNames();
  }

  private static Tls trusting(@Nullable String cert, @Nullable String key) {
    return Tls.read(
        false,
        null,
        folder.resolve("ca.pem"),
        cert == null ? null : folder.resolve(cert),
        key == null ? null : folder.resolve(key));
  }

  private static SSLServerSocket listener() throws IOException {
    return (SSLServerSocket)
        tls.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress());
  }

  private static ScriptedServer secure(ScriptedServer.Script script) throws IOException {
    return new ScriptedServer(listener(), script);
  }

  private static ScriptedServer secure(String version, ScriptedServer.Script script)
      throws IOException {
    SSLServerSocket listener = listener();
    listener.setEnabledProtocols(new String[] {version});
    listener.setNeedClientAuth(true);
    return new ScriptedServer(listener, script);
  }

  private static Tally ask(String url, Tls tls, String... headers) {
    return ask(Transport.best(), url, tls, headers);
  }

  private static Tally ask(Transport transport, String url, Tls tls, String... headers) {
    var target =
        new LoadSpec.Target(
            URI.create(url), null, false, "GET", List.of(headers), null, tls, Values.NONE);
    return LoadSpecs.run(
        transport, LoadSpecs.over(LoadSpecs.open(target, 60, 100, 20_000), 1, 2, 1));
  }
}

package cbench.harness.load;

import static cbench.harness.load.Drives.counts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.Installation;
import cbench.harness.io.Transport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DiallerTest {
  private static final String PASSWORD = "password";
  private static Path store;
  private static SSLContext tls;

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws IOException, GeneralSecurityException {
    store = folder.resolve("keys.p12");
    String keytool = Installation.java(null).resolveSibling("keytool").toString();
    new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=test",
            "-ext",
            "san=dns:localhost",
            "-storepass",
            PASSWORD,
            "-keystore",
            store.toString())
        .start()
        .onExit()
        .join();
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
  }

  @ParameterizedTest
  @MethodSource("cbench.harness.load.Drives#transports")
  void speaksTlsAndNamesTheServer(Transport transport) throws IOException {
    var names = ConcurrentHashMap.newKeySet();
    Scripted.Script script =
        call -> {
          names.addAll(
              ((ExtendedSSLSession) ((SSLSocket) call.socket()).getSession())
                  .getRequestedServerNames());
          if (call.index() % 2 == 0) {
            call.send("HTTP/1.1 200 OK\r\nContent-Length: 200000\r\n\r\n" + "x".repeat(200_000));
          } else {
            call.send("HTTP/1.0 200 OK\r\n\r\nok");
            call.socket().close();
          }
        };
    try (Scripted server = secure(script)) {
      assertThat(counts(ask(transport, "https://localhost:" + server.port(), true)))
          .containsExactly(6, 0, 0, 0);
      assertThat(names).containsExactly(new SNIHostName("localhost"));
    }
  }

  @Test
  void verifiesTheCertificateAndItsName() throws IOException {
    try (Scripted server = secure(call -> call.send(Scripted.OK))) {
      String named = "https://localhost:" + server.port();
      assertThatThrownBy(() -> ask(Transport.best(), named, false))
          .hasMessageContaining("not trusted; --cacert");
      System.setProperty("javax.net.ssl.trustStore", store.toString());
      System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
      assertThat(counts(ask(Transport.best(), named, false))).containsExactly(6, 0, 0, 0);
      assertThatThrownBy(() -> ask(Transport.best(), "https://127.0.0.1:" + server.port(), false))
          .hasMessageContaining("for another name");
    } finally {
      System.clearProperty("javax.net.ssl.trustStore");
      System.clearProperty("javax.net.ssl.trustStorePassword");
    }
  }

  @ParameterizedTest
  @MethodSource("cbench.harness.load.Drives#transports")
  void reachesAServerThatListensOnlyOnIpv6(Transport transport) throws IOException {
    InetAddress six = InetAddress.ofLiteral("::1");
    assumeTrue(java.net.NetworkInterface.getByInetAddress(six) != null, "no IPv6 loopback");
    try (var server = new Scripted(new ServerSocket(0, 50, six), call -> call.send(Scripted.OK))) {
      assertThat(counts(ask(transport, "http://[::1]:" + server.port(), false)))
          .containsExactly(6, 0, 0, 0);
      assertThat(server.requests().getFirst())
          .isEqualTo("GET / HTTP/1.1\r\nHost: [::1]:" + server.port() + "\r\n\r\n");
      InetAddress[] both = {InetAddress.ofLiteral("127.0.0.1"), six};
      assertThat(Dialler.choose(both, server.port()).getAddress()).isEqualTo(six);
    }
  }

  private static Scripted secure(Scripted.Script script) throws IOException {
    return new Scripted(
        tls.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress()),
        script);
  }

  private static Tally ask(Transport transport, String url, boolean insecure) {
    var target = new Drive.Target(URI.create(url), null, false, "GET", List.of(), null, insecure);
    return Drives.run(transport, Drives.over(Drives.open(target, 60, 100, 20_000), 1, 2, 1));
  }
}

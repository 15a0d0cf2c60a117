package cbench.benchmark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cbench.api.Need;
import cbench.harness.CannotMeasure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** One nginx process on the server's core. It answers from memory, and counts its requests. */
final class Nginx implements AutoCloseable {
  private static final Need PROGRAM =
      new Need("NGINX", List.of("nginx"), "apt install nginx-light");
  private static final Pattern REQUESTS = Pattern.compile("requests\\s+\\d+ \\d+ (\\d+)");

  private final int port;
  private final int tlsPort;
  private final Process process;
  private long ownRequests;

  /** {@code locations} says what it answers, in nginx's own words. */
  Nginx(Workspace workspace, boolean tls, String locations) throws IOException {
    Path program =
        PROGRAM.find().orElseThrow(() -> new CannotMeasure("it needs nginx: " + PROGRAM.install()));
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var second = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
      tlsPort = tls ? second.getLocalPort() : 0;
    }
    Path folder = Files.createTempDirectory(workspace.folder(), "nginx-");
    Files.writeString(
        folder.resolve("nginx.conf"), configuration(locations + (tls ? secure(folder) : "")));
    var command =
        List.of(program.toString(), "-p", folder.toString(), "-e", "stderr", "-c", "nginx.conf");
    process =
        workspace.on(
            workspace.serverCore(), () -> Workspace.start(command, folder.resolve("output")));
    while (!Files.exists(folder.resolve("nginx.pid"))) {
      if (!process.isAlive()) {
        throw new CannotMeasure("nginx did not start; see " + folder);
      }
      Benchmark.pause(Duration.ofMillis(10));
    }
  }

  /** Makes a certificate, and returns the lines that use it. Both tools get the same cipher. */
  private String secure(Path folder) throws IOException {
    var command =
        List.of(
            "openssl",
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-subj",
            "/CN=localhost",
            "-keyout",
            folder + "/key.pem",
            "-out",
            folder + "/cert.pem");
    Workspace.start(command, folder.resolve("openssl")).onExit().join();
    return "listen 127.0.0.1:%d ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; ssl_protocols TLSv1.3; ssl_conf_command Ciphersuites TLS_AES_128_GCM_SHA256;"
        .formatted(tlsPort);
  }

  private String configuration(String locations) {
    return """
      daemon off;
      master_process off;
      pid nginx.pid;
      events { worker_connections 4096; }
      http {
        access_log off;
        keepalive_requests 1000000000;
        client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
        server {
          listen 127.0.0.1:%d;
          location = /count { stub_status; }
          %s
        }
      }
      """
        .formatted(port, locations);
  }

  String url() {
    return tlsPort > 0 ? "https://127.0.0.1:" + tlsPort : "http://127.0.0.1:" + port;
  }

  /** Returns how many requests it has had from the load tools. */
  long answered() {
    try (InputStream in =
        URI.create("http://127.0.0.1:" + port + "/count")
            .toURL()
            .openConnection(Proxy.NO_PROXY)
            .getInputStream()) {
      String page = new String(in.readAllBytes(), US_ASCII);
      return Long.parseLong(REQUESTS.matcher(page).results().findFirst().orElseThrow().group(1))
          - ++ownRequests;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}

package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.Concurrent;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs servers that are a user's own: commands and URLs. */
@Concurrent
@EnabledOnOs(OS.LINUX)
@Order(Concurrent.LONG)
final class OutsideTest {
  @TempDir private Path folder;

  @Test
  void aDaemonIsBuiltMeasuredAndStoppedAndItsSecretsAreNotStored() throws Exception {
    Service service = Service.in(folder);
    service.scenario(
        Service.CONTENDER.replace(
            "command: [node, built.js]",
            "before: [touch, reset], command: [sh, -c, '(setsid node built.js &)']"));
    try (var cli = new Cli(folder)) {
      Cli.Ended ended = cli.run("run", service.yaml(), "--out", "out");
      Results results = cli.assertMeasured(ended, "out", 0);
      Measurement m = results.measurements().getLast();
      assertThat(m.requests().ok()).isPositive().isEqualTo(m.requests().scheduled());
      assertThat(m.cpu().perRequestUs()).isBetween(400.0, 20_000.0);
      assertThat(m.cpu().usefulPct()).isNull();
      assertThat(m.limit()).isNull();
      assertThat(service.file("reset")).exists();
      Matcher pid =
          Pattern.compile("pid (\\d+) with " + Service.TOKEN)
              .matcher(Files.readString(folder.resolve("out/logs/01-api.log")));
      assertThat(pid.find()).isTrue();
      assertThat(ProcessHandle.of(Long.parseLong(pid.group(1)))).isEmpty();
      assertThat(cli.publicFiles("out"))
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(Service.TOKEN));
    }
  }

  @Test
  void aUrlGetsTheLoadAskedForAndHasNoCpuFigures() throws Exception {
    var served = new AtomicInteger();
    HttpServer server = serve(0, served);
    try (var cli = new Cli(folder)) {
      Files.writeString(
          folder.resolve("url.yaml"),
          "{rounds: 1, %s, contenders: [{name: up, url: 'http://127.0.0.1:%d/base'}], requests: [{http: /page}], load: {rate: 40, duration: 500ms, warmup: 400ms}}"
              .formatted(Cli.SHARED_CORES, server.getAddress().getPort()));
      cli.run("run", "url.yaml", "--out", "out");
      List<Measurement> all = cli.results("out").measurements();
      assertThat(all.getLast().requests().ok()).isEqualTo(20);
      assertThat(all.getLast().cpu()).isNull();
      assertThat(served.get()).isLessThanOrEqualTo(50 * all.size());
    } finally {
      server.stop(0);
    }
  }

  /** This happens with {@code docker run}, whose container is the child of a daemon. */
  @Test
  void aCommandWhosePortIsServedByAnotherProcessHasNoCpuFigures() throws Exception {
    Files.writeString(
        folder.resolve("proxy.yaml"),
        """
        rounds: 1
        contenders: [{name: up, command: [sh, -c, 'echo $PORT > next; mv next port; sleep 100']}]
        requests: [{http: /base/page}]
        load: {rate: 40, duration: 500ms, warmup: 0s}
        """
            + Cli.SHARED_CORES);
    try (var cli = new Cli(folder)) {
      Cli.Running run = cli.start("run", "proxy.yaml", "--out", "out");
      Path port = folder.resolve("port");
      Cli.until("the command runs", () -> Files.exists(port));
      HttpServer server =
          serve(Integer.parseInt(Files.readString(port).strip()), new AtomicInteger());
      try {
        Cli.until("a trial is saved", () -> !cli.results("out").measurements().isEmpty());
      } finally {
        server.stop(0);
        run.process().destroy();
      }
      Measurement m = cli.results("out").measurements().getFirst();
      assertThat(m.requests().ok()).isEqualTo(20);
      assertThat(m.cpu()).isNull();
      assertThat(Metric.MEMORY.read(m, null)).isNull();
      assertThat(m.cautions())
          .extracting(Measurement.Caution::kind)
          .contains(Measurement.Caution.Kind.UNWATCHED);
    }
  }

  private static HttpServer serve(int port, AtomicInteger served) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext(
        "/base/page",
        exchange -> {
          served.incrementAndGet();
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    server.start();
    return server;
  }

  @Test
  void aBuildThatFailsOrOverwritesAnothersFileStopsTheRun() throws Exception {
    Service service = Service.in(folder);
    try (var cli = new Cli(folder)) {
      service.scenario("{name: a, command: [node, built.js], build: [cp, absent.js, built.js]}");
      assertThat(cli.run("run", service.yaml(), "--out", "failed").err())
          .contains("the build of a ended with exit code 1", "failed/logs/build.log")
          .doesNotContain("absent.js");
      assertThat(folder.resolve("failed/logs/build.log")).content(ISO_8859_1).contains("absent.js");
      service.scenario(
          Service.CONTENDER
              + ", {name: b, command: [node, built.js], build: [cp, cost, built.js]}");
      Cli.Ended ended = cli.run("run", service.yaml());
      assertThat(ended.exitCode()).isEqualTo(1);
      assertThat(ended.err()).contains("the build of b overwrote", "which api runs");
    }
  }
}

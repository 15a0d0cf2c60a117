package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.api.Need;
import cbench.api.Postgres;
import cbench.harness.Concurrent;
import cbench.harness.ThisMachine;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs services that need a login, unique keys, rows of data and programs beside them. */
@Concurrent
@EnabledOnOs(OS.LINUX)
@Order(Concurrent.LONG)
final class RealRequestsTest {
  private static final String SHOP =
      """
      rounds: 2
      backend: {setup: [create table t (a int)]}
      contenders:
        - name: shop
          command: [node, shop.js, "${cache.port}"]
          env: {DATABASE_URL: "${postgres}", PASSWORD: "${env:CBENCH_TEST_TOKEN}"}
          services: [{name: cache, command: [sh, -c, 'echo $$ >> pids; exec redis-server --port ${cache.port}']}]
          after: [sh, -c, 'redis-cli -p ${cache.port} scard keys >> counted']
      data: {people: people.csv}
      prepare:
        - http: {path: /login, body: '{"user": "a", "password": "${env:CBENCH_TEST_TOKEN}"}'}
          capture: {token: $.auth.token}
      requests:
        - name: order
          http:
            path: /people/${people.name}/orders?key=literal-secret
            headers: {Authorization: "Bearer ${token}", X-Key: literal-secret}
            body: '{"id": "${uuid}", "n": ${seq}, "note": "literal-secret"}'
            status: 201
            check: {json: {$.name: "${people.name}"}}
      load: {rate: 100, duration: 500ms, warmup: 300ms}
      """
          + Cli.SHARED_CORES;

  @TempDir private Path folder;

  @Test
  void aServiceGetsItsLoginItsKeysAndItsDatabases() throws Exception {
    shop(SHOP);
    try (var cli = new Cli(folder)) {
      Cli.Ended ended = cli.run("run", "shop.yaml", "--out", "out", "--share");
      Results results = cli.assertMeasured(ended, "out", 0);
      assertThat(results.measurements())
          .allSatisfy(
              m -> {
                assertThat(m.responses().statuses()).containsOnlyKeys(201);
                assertThat(m.requests().ok()).isPositive();
                assertThat(m.failureCauses())
                    .isEqualTo(
                        Map.of("the check of $.name failed in order", m.requests().failed()));
              });
      assertThat(ended.out()).contains("the check of $.name failed in order");
      assertThat(folder.resolve("out/logs/01-shop.log"))
          .content(UTF_8)
          .contains(
              "the database accepts", "expected 'private odd' at $.name, found 'private even'");
      assertThat(Files.readAllLines(folder.resolve("counted")))
          .hasSizeGreaterThanOrEqualTo(2)
          .allMatch(keys -> Integer.parseInt(keys) > 100);
      assertThat(folder.resolve("dump.rdb"))
          .as("a service leaves nothing for the next trial")
          .doesNotExist();
      assertThat(folder.resolve("out/share/files/people.csv")).exists();
      assertThat(cli.publicFiles("out"))
          .filteredOn(file -> !file.startsWith(folder.resolve("out/share")))
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content(ISO_8859_1)
                      .doesNotContain("private odd", "private/", "token-", "literal-secret"));
    }
  }

  @Test
  void servicesAreMeasuredApartAndStopWhenTheRunIsKilled() throws Exception {
    shop(SHOP.replace("rounds: 2", "rounds: 50").replace("check:", "#"));
    try (var cli = new Cli(folder)) {
      Cli.Running run = cli.start("run", "shop.yaml", "--out", "out");
      Cli.until(
          "a second trial has its services",
          () ->
              Files.readAllLines(folder.resolve("pids")).size() > 1
                  && run.process()
                      .descendants()
                      .anyMatch(p -> p.info().command().orElse("").matches(".*/node(js)?")));
      List<ProcessHandle> started = run.process().descendants().toList();
      run.process().destroyForcibly();
      Cli.until("everything has ended", () -> started.stream().noneMatch(Cli::runs));
      assertThat(Files.readAllLines(folder.resolve("counted")))
          .hasSameSizeAs(Files.readAllLines(folder.resolve("pids")));
      assertThat(Metric.SERVICES_CPU.read(cli.results("out").measurements().getFirst(), null))
          .isBetween(1.0, 20_000.0);
    }
  }

  @Test
  void aFailedLoginFailsTheTrialWithItsCause() throws Exception {
    shop(
        SHOP.replace("rounds: 2", "rounds: 1")
            .replace("\"${env:CBENCH_TEST_TOKEN}\"}'", "\"wrong\"}'"));
    try (var cli = new Cli(folder)) {
      Cli.Ended ended = cli.run("run", "shop.yaml", "--out", "out");
      assertThat(ended.exitCode()).isEqualTo(1);
      assertThat(ended.err()).contains("could not be prepared: status 401 in prepare/1");
    }
  }

  @Test
  void aDryRunShowsEachRequestAndFindsAMissingColumn() throws Exception {
    shop(SHOP);
    try (var cli = new Cli(folder)) {
      assertThat(cli.run("run", "shop.yaml", "--dry-run").out())
          .contains(
              "POST /people/<people.name>/orders?key=*** HTTP/1.1",
              "Authorization: Bearer <token>",
              "{\"user\": \"***\", \"password\": \"<env:CBENCH_TEST_TOKEN>\"}")
          .containsPattern("\"id\": \"\\p{XDigit}{8}-.*\"n\": 2,")
          .doesNotContain("literal-secret", Service.TOKEN);
      Files.writeString(folder.resolve("people.csv"), "who\na\n");
      cli.assertRefused(cli.run("run", "shop.yaml"), "shop.yaml:16: ", "has no column 'name'");
    }
  }

  @Test
  void twoUrlsGetTheSameValuesAndNoneTwiceEvenAfterResuming() throws Exception {
    Queue<String> seen = new ConcurrentLinkedQueue<>();
    HttpServer server = recording(seen);
    try (var cli = new Cli(folder)) {
      Files.writeString(
          folder.resolve("urls.yaml"),
          """
          rounds: 3
          contenders: [{name: a, url: '%s/a'}, {name: b, url: '%1$s/b'}]
          prepare: [http: /login]
          requests: [http: '/${seq}/${uuid}']
          load: {rate: 40, duration: 200ms, warmup: 100ms}
          %s
          """
              .formatted("http://127.0.0.1:" + server.getAddress().getPort(), Cli.SHARED_CORES));
      Cli.Running run = cli.start("run", "urls.yaml", "--out", "out");
      Cli.until(
          "the second round runs",
          () ->
              Files.exists(folder.resolve("out/results.json"))
                  && cli.results("out").measurements().size() >= 3);
      run.process().destroyForcibly().waitFor();
      assertThat(seen).filteredOn(path -> path.endsWith("login")).hasSize(2);
      cli.assertMeasured(cli.run("run", "urls.yaml", "--out", "out", "--resume"), "out", 0);
      seen.removeIf(path -> path.endsWith("login"));
      assertThat(seen)
          .extracting(path -> path.substring(0, path.lastIndexOf('/')))
          .doesNotHaveDuplicates();
      assertThat(seen)
          .filteredOn(path -> path.contains("/10000003/"))
          .extracting(path -> path.substring(2))
          .hasSize(2)
          .containsOnly(
              seen.stream()
                  .filter(path -> path.startsWith("/a/10000003/"))
                  .findFirst()
                  .orElseThrow()
                  .substring(2));
    } finally {
      server.stop(0);
    }
  }

  @Test
  void loadTakesValuesAndData() throws Exception {
    Queue<String> seen = new ConcurrentLinkedQueue<>();
    HttpServer server = recording(seen);
    Files.writeString(folder.resolve("People.csv"), "\ufeffName;Age\r\na b;1\r\nc;2\r\n");
    String url = "127.0.0.1:" + server.getAddress().getPort();
    try (var cli = new Cli(folder)) {
      cli.run(
          "load",
          url + "/${people.name}/${seq}",
          "--data",
          "People.csv",
          "--data-order",
          "sequential",
          "-R",
          "10",
          "-d",
          "200ms",
          "--warmup",
          "100ms",
          "--park");
      assertThat(seen).containsExactlyInAnyOrder("/a%20b/1", "/c/2", "/a%20b/3");
      cli.assertRefused(cli.run("load", url + "/${uuuid}", "-R", "1"), "did you mean 'uuid'");
      cli.assertRefused(cli.run("load", url, "-R", "1", "--data", "{}"), "use --body");
    } finally {
      server.stop(0);
    }
  }

  private static HttpServer recording(Queue<String> paths) throws IOException {
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            0,
            "/",
            exchange -> {
              paths.add(exchange.getRequestURI().getRawPath());
              exchange.sendResponseHeaders(204, -1);
              exchange.close();
            });
    server.start();
    return server;
  }

  private void shop(String yaml) throws IOException {
    for (Need need :
        List.of(
            new Need("", List.of("node"), ""),
            new Need("", List.of("redis-cli"), ""),
            Postgres.service(1, List.of()).script().needs().getFirst())) {
      ThisMachine.assume(need.find().isPresent(), need.names().getFirst() + " is not installed");
    }
    // PostgreSQL runs as another user if the tests run as root.
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.copy(getClass().getResourceAsStream("shop.js"), folder.resolve("shop.js"));
    Files.writeString(folder.resolve("people.csv"), "NAME;age\nprivate/ü;1\nprivate odd;2\n");
    Files.writeString(folder.resolve("pids"), "");
    Files.writeString(folder.resolve("shop.yaml"), yaml);
  }
}

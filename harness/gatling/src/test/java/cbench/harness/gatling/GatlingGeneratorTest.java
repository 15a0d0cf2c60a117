package cbench.harness.gatling;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Xorshift;
import cbench.harness.Installation;
import cbench.harness.channel.RoleProcess;
import cbench.harness.data.DataStore;
import cbench.harness.dynamic.Values;
import cbench.harness.io.Transport;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.load.Tls;
import cbench.harness.rig.Rig;
import cbench.harness.work.RequestMix;
import cbench.results.Load;
import cbench.results.metrics.Histograms;
import cbench.scenarios.Distribution;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import cbench.scenarios.StepSpec;
import cbench.scenarios.Template;
import cbench.scenarios.read.CommandLineRequest;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.gatling.core.config.GatlingConfiguration;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One Gatling process against a scripted server. */
@Timeout(120)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("process")
class GatlingGeneratorTest {
  private static final long MILLI = 1_000_000;
  private static final RequestMix MIX =
      RequestMix.of(
          List.of(
              new StepSpec(Step.Kind.CPU, Distribution.fixed(1000), List.of()),
              new StepSpec(Step.Kind.CPU, Distribution.fixed(2000), List.of())),
          1e4);

  @TempDir static Path folder;
  private static RoleProcess process;
  private static Generator gatling;

  private final List<String> targets = new CopyOnWriteArrayList<>();
  private final Set<Integer> clientPorts = ConcurrentHashMap.newKeySet();
  private HttpServer server;
  private volatile long delayMillis;
  private volatile int status = 200;
  private volatile int error;

  @BeforeAll
  static void startGatling() throws IOException {
    // No proxy may pass the resolver by, and no remembered answer may spare the version check.
    List<String> command =
        Installation.command(
            GatlingGenerator.class,
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-XX:TieredStopAtLevel=1",
            "-Dhttp.proxyHost=",
            "-Dhttps.proxyHost=",
            "-DsocksProxyHost=",
            "-Djava.util.prefs.userRoot=" + folder);
    process = new RoleProcess("gatling", command, folder);
    gatling = process.role(Generator.class);
  }

  @AfterAll
  static void stopGatling() {
    process.close();
  }

  @BeforeEach
  void startServer() throws IOException {
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100, "/", this::answer);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.start();
  }

  @AfterEach
  void stopServer() {
    server.stop(0);
  }

  @Test
  void sendsTheSameRequestsAsTheOwnGenerator() {
    LoadSpec spec = spec(LoadSpec.Pace.ofRate(200, true), 5000, 8);
    Tally theirs = run(gatling, spec);
    List<String> sent = List.copyOf(targets);
    targets.clear();
    try (var rig = new Rig(new Rig.Setup(List.of(0), false, false), Transport.best())) {
      assertThat(theirs.span().answerSum())
          .isEqualTo(run(rig.generator(1), spec).span().answerSum());
    }
    assertThat(sent).hasSize(50).containsExactlyInAnyOrderElementsOf(targets);
    assertThat(theirs.kinds().getFirst().ok()).isEqualTo(50);
  }

  @Test
  void sendsEachHttpKindAsItIsAndOpensConnectionsWithNone() {
    var heard = new CopyOnWriteArrayList<String>();
    server.createContext(
        "/shop",
        http -> {
          try (http) {
            heard.add(
                String.join(
                    " ",
                    http.getRequestMethod(),
                    http.getRequestURI().toString(),
                    String.valueOf(http.getRequestHeaders().get("X-Note")),
                    String.valueOf(http.getRequestHeaders().get("Authorization")),
                    new String(http.getRequestBody().readAllBytes(), US_ASCII)));
            http.sendResponseHeaders(201, -1);
          }
        });
    var order = new Http("POST", "/orders?a=%20", Map.of("X-Note", "#{x}"), "#{y}", 201);
    var peek = new Http("HEAD", "/", Map.of(), null, 200);
    var kinds = List.of(RequestKind.of("order", 3, order), RequestKind.of("peek", 1, peek));
    URI base = URI.create("http://a:b@127.0.0.1:" + server.getAddress().getPort() + "/shop");
    var target = LoadSpec.Target.of(base, new RequestMix(kinds, 1, 1, List.of()), false);
    Tally tally = run(gatling, spec(target, LoadSpec.Pace.ofRate(80, false), 5000, 2));
    assertThat(tally.kinds()).extracting(Tally.Part::ok).containsExactly(15L, 0L);
    assertThat(tally.errors()).isEqualTo(Map.of("status 201", 5L));
    assertThat(heard.stream().collect(groupingBy(line -> line, counting())))
        .isEqualTo(
            Map.of(
                "GET /shop null [Basic YTpi] ", 2L,
                "POST /shop/orders?a=%20 [#{x}] [Basic YTpi] #{y}", 15L,
                "HEAD /shop/ null [Basic YTpi] ", 5L));
  }

  @Test
  void sendsTheSameValuesAndMakesItsOwnChecks() throws IOException {
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    server.createContext(
        "/people",
        http -> {
          try (http) {
            String body = new String(http.getRequestBody().readAllBytes(), US_ASCII);
            heard.add(http.getRequestURI() + " " + body);
            http.sendResponseHeaders(404, body.length());
            http.getResponseBody().write(body.getBytes(US_ASCII));
          }
        });
    Path people = Files.writeString(folder.resolve("people.csv"), "name,n\na b,1.50\nc,2\nd,1.5\n");
    var request =
        CommandLineRequest.read(
            "POST",
            "/people/${p.name}",
            List.of(),
            "{\"n\": ${p.n}, \"name\": \"${p.name}\", \"id\": ${uuid}}",
            Map.of("p", people.toString()),
            "sequential");
    Http http = request.http();
    var check =
        new Http.Check(
            Map.of("$.n", Template.of("1.5")),
            List.of(Template.of("\"a b\""), Template.of("id")),
            10);
    var kind =
        RequestKind.of("a", 1, new Http("POST", http.path(), Map.of(), http.body(), 404, check));
    var other =
        RequestKind.of(
            "a",
            1,
            new Http(
                "POST",
                http.path(),
                Map.of(),
                http.body(),
                404,
                new Http.Check(check.json(), List.of(), 0)));
    DataStore.fill(process.role(DataStore.class), request.data());
    var errors = new ArrayList<Map<String, Long>>();
    for (RequestKind each : List.of(kind, other)) {
      LoadSpec.Target target =
          LoadSpec.Target.of(
                  URI.create("http://127.0.0.1:" + server.getAddress().getPort()),
                  new RequestMix(List.of(each), 1, 1, List.of()),
                  false)
              .withValues(Values.NONE.withData(request.data()));
      errors.add(run(gatling, spec(target, LoadSpec.Pace.ofRate(24, false), 5000, 1)).errors());
    }
    assertThat(errors)
        .containsExactly(
            Map.of("the check of contains failed in a", 4L),
            Map.of("the check of $.n failed in a", 2L));
    assertThat(Set.copyOf(heard))
        .hasSize(6)
        .anyMatch(line -> line.startsWith("/people/a%20b {\"n\": 1.50, "));
  }

  @Test
  void followsPhases() {
    var phases =
        List.of(new Load.Phase(40, 0.1), new Load.Phase(0, 0.05), new Load.Phase(400, 0.1));
    assertThat(
            run(gatling, spec(LoadSpec.Pace.open(new Load.Phases(phases), true), 5000, 8)).phases())
        .extracting(phase -> phase.requests().ok())
        .containsExactly(4L, 0L, 40L);
  }

  @Test
  void usersThink() {
    Tally tally =
        run(
            gatling,
            spec(
                new LoadSpec.Pace(new Load.Users(2), false, Distribution.fixed(50.0 * MILLI), 0),
                5000,
                2));
    assertThat(tally.kinds().getFirst().ok()).isBetween(2L, 10L);
  }

  @Test
  void theWaitForACappedConnectionCountsAsLatency() {
    delayMillis = 25;
    Tally.Part part =
        run(gatling, spec(LoadSpec.Pace.ofRate(80, false), 10_000, 1)).kinds().getFirst();
    assertThat(part.ok()).isEqualTo(20);
    assertThat(clientPorts).hasSize(1);
    // The last is due at 238 ms, and cannot end before 20 x 25 ms.
    assertThat(Histograms.decode(part.latency()).getMaxValue()).isGreaterThan(260 * MILLI);
  }

  @Test
  void aQueueForConnectionsLeavesEachRequestItsWholeTimeout() {
    delayMillis = 20;
    Tally.Part part =
        run(gatling, spec(LoadSpec.Pace.ofRate(2000, false), 500, 2)).kinds().getFirst();
    assertThat(part.failed() + part.timedOut()).isZero();
    assertThat(part.unsent()).isPositive();
    assertThat(part.ok()).isEqualTo(targets.size());
    assertThat(clientPorts).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"GET, false, 5", "GET, true, 5", "POST, false, 0", "POST, true, 0"})
  void resendsOnlyAnIdempotentRequestAndCountsIt(String method, boolean reset, int resent)
      throws IOException {
    var heard = new AtomicInteger();
    try (var listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      Thread.startVirtualThread(() -> answerOnceOnEachConnection(listener, reset, heard));
      var kind = RequestKind.of("a", 1, new Http(method, "/", Map.of(), null, 200));
      var target =
          LoadSpec.Target.of(
              URI.create("http://127.0.0.1:" + listener.getLocalPort()),
              new RequestMix(List.of(kind), 1, 1, List.of()),
              false);
      Tally tally = run(gatling, spec(target, LoadSpec.Pace.ofRate(20, false), 5000, 1));
      assertThat(tally.span().resent()).isEqualTo(resent);
      // The first request is the one that opens the connection beforehand.
      assertThat(heard).hasValue(1 + 5 + resent);
      assertThat(tally.span().failed()).isEqualTo(resent > 0 ? 0 : 3);
    }
  }

  @Test
  void namesAServerByTheHostHeaderOverTls() throws IOException {
    var hello = new CompletableFuture<String>();
    try (var listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      Thread.startVirtualThread(
          () -> {
            try (listener;
                Socket socket = listener.accept()) {
              var in = new DataInputStream(socket.getInputStream());
              in.skipNBytes(3);
              hello.complete(new String(in.readNBytes(in.readShort()), US_ASCII));
            } catch (IOException e) {
              hello.completeExceptionally(e);
            }
          });
      var http = new Http("GET", "/", Map.of("Host", "shop.test"), null, 200);
      var target =
          LoadSpec.Target.of(
              URI.create("https://127.0.0.1:" + listener.getLocalPort()),
              new RequestMix(List.of(RequestKind.of("a", 1, http)), 1, 1, List.of()),
              false);
      run(gatling, spec(target, LoadSpec.Pace.ofRate(4, false), 5000, 1));
      assertThat(hello.join()).contains("shop.test");
    }
  }

  @Test
  void refusesTheTlsSettingsThatItCannotHonour() {
    LoadSpec usual = spec(LoadSpec.Pace.ofRate(20, false), 5000, 1);
    LoadSpec.Target target =
        usual.target().withTls(new Tls(false, null, "an authority", null, null));
    assertThatThrownBy(
            () ->
                gatling.prepare(
                    new LoadSpec(target, usual.pace(), usual.timing(), usual.connections(), 1)))
        .hasMessageContaining("does not support insecure, cacert, cert or key");
  }

  @Test
  void aSilentServerLosesEveryRequest() {
    delayMillis = 60_000;
    Tally.Part part =
        run(gatling, spec(LoadSpec.Pace.ofRate(80, false), 200, 2)).kinds().getFirst();
    assertThat(part.timedOut()).isPositive();
    assertThat(part.timedOut() + part.unsent()).isEqualTo(20);
  }

  @Test
  void connectingMayTakeAsLongAsAnyTimeout() {
    GatlingConfiguration settings = GatlingConfiguration.load();
    assertThat(settings.socket().connectTimeout().toHours()).isGreaterThan(24);
    assertThat(settings.ssl().handshakeTimeout().toHours()).isGreaterThan(24);
  }

  @Test
  void wrongAnswersAndErrorsAreNotCountedAsGood() {
    error = 1;
    assertThat(run(gatling, spec(LoadSpec.Pace.ofRate(40, false), 5000, 2)).wrongAnswer())
        .contains("it answered");
    status = 503;
    assertThat(run(gatling, spec(LoadSpec.Pace.ofRate(40, false), 5000, 2)).errors())
        .isEqualTo(Map.of("status 503", 10L));
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void looksUpNoHostButTheOneItIsGiven() throws IOException {
    run(gatling, spec(LoadSpec.Pace.ofRate(40, false), 5000, 1));
    // This shows that the stand-in is in place, and sees Gatling's look-ups.
    var named = LoadSpec.Target.of(URI.create("http://named.invalid:1/"), MIX, false);
    run(gatling, spec(named, LoadSpec.Pace.ofRate(4, false), 5000, 1));

    assertThat(Files.readAllLines(folder.resolve("gatling.log")))
        .filteredOn(line -> line.startsWith(RecordingResolver.MARK))
        .containsOnly(RecordingResolver.MARK + "named.invalid");
  }

  /** Returns a load of 250 ms against this test's server. */
  private LoadSpec spec(LoadSpec.Pace pace, long timeoutMillis, int connections) {
    return spec(
        LoadSpec.Target.steps(server.getAddress().getPort(), MIX, false),
        pace,
        timeoutMillis,
        connections);
  }

  private static LoadSpec spec(
      LoadSpec.Target target, LoadSpec.Pace pace, long timeoutMillis, int connections) {
    return new LoadSpec(
        target,
        pace,
        new LoadSpec.Timing(0, 250 * MILLI, timeoutMillis * MILLI),
        new LoadSpec.Connections(connections, connections, 0, 1),
        7);
  }

  private static Tally run(Generator generator, LoadSpec spec) {
    generator.prepare(spec);
    generator.go();
    return generator.collect();
  }

  /** It closes each connection at its second request. */
  private static void answerOnceOnEachConnection(
      ServerSocket listener, boolean reset, AtomicInteger heard) {
    while (!listener.isClosed()) {
      try (Socket socket = listener.accept()) {
        socket.setSoLinger(reset, 0);
        for (int i = 0; i < 2 && socket.getInputStream().read(new byte[1024]) > 0; i++) {
          heard.incrementAndGet();
          String response = i == 0 ? "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n" : "";
          socket.getOutputStream().write(response.getBytes(US_ASCII));
        }
      } catch (IOException _) {
        // The client hung up, or the test is over.
      }
    }
  }

  private void answer(HttpExchange http) throws IOException {
    String target = http.getRequestURI().toString();
    Request request = Request.parse(target);
    clientPorts.add(http.getRemoteAddress().getPort());
    int state = request.seed();
    for (Step step : request.steps()) {
      state = Xorshift.run(state, ((Step.Leaf) step).amount());
    }
    if (!request.steps().isEmpty()) {
      targets.add(target);
      LockSupport.parkNanos(delayMillis * MILLI);
    }
    byte[] body = Integer.toUnsignedString(state + error).getBytes(US_ASCII);
    try (http) {
      http.sendResponseHeaders(status, body.length);
      http.getResponseBody().write(body);
    }
  }
}

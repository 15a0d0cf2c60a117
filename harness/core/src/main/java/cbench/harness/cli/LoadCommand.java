package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cbench.api.Units;
import cbench.harness.BadUsage;
import cbench.harness.assess.Assessment;
import cbench.harness.dynamic.Values;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tls;
import cbench.harness.rig.StandaloneLoad;
import cbench.harness.session.ExitCode;
import cbench.harness.trial.Trial;
import cbench.reports.output.MeasurementText;
import cbench.results.Measurement;
import cbench.results.store.ResultsFile;
import cbench.scenarios.LoadPlan;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

@Command(
    name = "load",
    modelTransformer = OtherToolsOptions.class,
    description = "Sends load to any HTTP/1.1 or HTTPS server, and measures it.")
final class LoadCommand implements Callable<Integer> {
  private static final int MOST_BODY_BYTES = 16 << 20;

  @Parameters(paramLabel = "URL", description = "http:// or https://.")
  private String url = "";

  @Option(
      names = {"-R", "--rate"},
      paramLabel = "N",
      converter = Rate.class,
      description = "Requests per second, whatever the server does (open loop).")
  private @Nullable Double rate;

  @Option(
      names = "--users",
      paramLabel = "N",
      converter = Count.class,
      description = "Users who each wait for their answer (closed loop).")
  private @Nullable Integer users;

  @Option(
      names = {"-d", "--duration"},
      paramLabel = "TIME",
      converter = Time.class,
      description = "Default: 10s.")
  private Duration duration = Duration.ofSeconds(10);

  @Option(
      names = {"-c", "--connections"},
      paramLabel = "N",
      converter = Count.class,
      description = "Default: as many as needed. Alone, it also sets --users.")
  private @Nullable Integer connections;

  @Option(
      names = {"-t", "--threads"},
      paramLabel = "N",
      converter = Count.class,
      description = "Event loops, at most one per core. Default: as many as needed.")
  private @Nullable Integer threads;

  @Option(
      names = {"-H", "--header"},
      paramLabel = "'NAME: VALUE'",
      description = "Adds a header.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description = "Default: GET, or POST with a body.")
  private @Nullable String method;

  @Option(names = "--body", paramLabel = "TEXT|@FILE", description = "The body of each request.")
  private @Nullable String body;

  @Option(
      names = {"-T", "--timeout"},
      paramLabel = "TIME",
      converter = Time.class,
      description = "The longest wait for a connection, and then for the response. Default: 10s.")
  private Duration timeout = Duration.ofSeconds(10);

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      converter = Time.class,
      description = "The same load, unmeasured and drained, beforehand. Default: 0.")
  private Duration warmup = Duration.ZERO;

  @Option(names = "--arrivals", paramLabel = "KIND", description = "constant (default) or poisson.")
  private LoadPlan.Arrivals arrivals = LoadPlan.Arrivals.CONSTANT;

  @Option(
      names = "--park",
      description = "Never spins: saves CPU, and reads some tens of microseconds high.")
  private boolean park;

  @Option(
      names = {"-k", "--insecure"},
      description = "Accepts any TLS certificate.")
  private boolean insecure;

  @Option(
      names = "--cacert",
      paramLabel = "FILE",
      description = "Trusts the authorities in this PEM file, in place of the JDK's.")
  private @Nullable Path cacert;

  @Option(names = "--cert", paramLabel = "FILE", description = "A client certificate, in PEM.")
  private @Nullable Path cert;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "Its private key, in PEM. Default: the one in --cert.")
  private @Nullable Path key;

  @Option(
      names = "--sni",
      paramLabel = "NAME",
      description =
          "The name that TLS sends and verifies. Default: the URL's, or the Host header's if the"
              + " URL has an IP address.")
  private @Nullable String sni;

  @Mixin private ValueOptions values = new ValueOptions();

  @Option(names = "--json", description = "Prints the measurement as JSON.")
  private boolean json;

  @SuppressWarnings("UnusedVariable") // wrk's switch for percentiles, which are always shown here.
  @Option(
      names = {"-L", "--latency"},
      hidden = true)
  private boolean latency;

  /** The value of an unknown option takes the URL's place, and the URL then lands here too. */
  @Unmatched private List<String> unmatched = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    if (!unmatched.isEmpty()) {
      throw new BadUsage(
          unmatched.stream()
                  .filter(word -> word.startsWith("-"))
                  .map(word -> "unknown option " + word.replaceFirst("=.*", ""))
                  .findFirst()
                  .orElse("give only one URL, and quote any value that has spaces")
              + "; see 'cbench load --help'");
    }
    if (rate != null ? users != null : users == null && connections == null) {
      throw new BadUsage(
          "give either a rate, as in -R 1000, or a number of users, as in --users 64");
    }
    if (rate != null && rate > 1e7) {
      throw new BadUsage("the rate can be at most 10M");
    }
    checkRange("--duration", duration, Duration.ofMillis(1), Duration.ofDays(7));
    checkRange("--warmup", warmup, Duration.ZERO, Duration.ofDays(7));
    checkRange("--timeout", timeout, Duration.ofMillis(1), Duration.ofHours(1));
    LoadSpec.Pace pace =
        rate != null
            ? LoadSpec.Pace.ofRate(rate, arrivals == LoadPlan.Arrivals.POISSON)
            : LoadSpec.Pace.ofUsers(users != null ? users : requireNonNull(connections));
    var standalone = new StandaloneLoad(target(), pace, connections, threads, park);
    // If a loop's thread died, the load would never end.
    Thread.setDefaultUncaughtExceptionHandler(
        (_, error) -> {
          error.printStackTrace();
          Runtime.getRuntime().halt(ExitCode.COULD_NOT_MEASURE);
        });
    var interruption = new CompletableFuture<Boolean>();
    var printed = new CompletableFuture<Boolean>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  interruption.complete(true);
                  printed.completeOnTimeout(false, 5, TimeUnit.SECONDS).join();
                }));
    try {
      Trial.Measured taken = standalone.measure(warmup, duration, timeout, interruption);
      if (interruption.isDone()) {
        System.err.println("Interrupted. Requests still unanswered 2 s later count as timed out.");
      }
      return print(standalone.target(), taken);
    } finally {
      printed.complete(true);
    }
  }

  private int print(LoadSpec.Target target, Trial.Measured taken) {
    Measurement measurement = taken.measurement();
    System.out.println(
        json ? ResultsFile.json(measurement) : MeasurementText.text(measurement).stripTrailing());
    if (!target.hostIsAddress()) {
      System.err.println("Addresses: " + String.join(", ", taken.tally().addresses()));
    }
    if (!taken.tally().errors().isEmpty()) {
      System.err.println("Failures: " + Assessment.errors(taken.tally()));
    }
    return measurement.valid() ? ExitCode.TRUSTWORTHY : ExitCode.COULD_NOT_MEASURE;
  }

  private LoadSpec.Target target() throws IOException {
    URI address = WrkValues.url(url);
    List<String> lines = headers.stream().map(WrkValues::header).toList();
    String verb = method != null ? method.toUpperCase(Locale.ROOT) : body != null ? "POST" : "GET";
    if (!verb.matches("[A-Z-]+")) {
      throw new BadUsage("'" + method + "' is not an HTTP method");
    }
    String content = body == null ? null : Base64.getEncoder().encodeToString(bytes(body));
    Tls tls = Tls.read(insecure, sni, cacert, cert, key);
    var target = new LoadSpec.Target(address, null, false, verb, lines, content, tls, Values.NONE);
    if (!target.https() && (sni != null || cacert != null || cert != null)) {
      throw new BadUsage("--cacert, --cert, --key and --sni need a URL that starts with https://");
    }
    return values.applyTo(target, url);
  }

  private static byte[] bytes(String body) throws IOException {
    if (!body.startsWith("@")) {
      return body.getBytes(UTF_8);
    }
    Path file = Path.of(body.substring(1));
    if (!Files.isRegularFile(file) || Files.size(file) > MOST_BODY_BYTES) {
      throw new BadUsage("--body @FILE must name a file of at most 16 MiB");
    }
    return Files.readAllBytes(file);
  }

  private static void checkRange(String option, Duration value, Duration least, Duration most) {
    if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
      throw new BadUsage(
          "%s must be between %s and %d h"
              .formatted(option, Units.duration(least.toNanos()), most.toHours()));
    }
  }

  static final class Rate implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      return WrkValues.number(text);
    }
  }

  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return WrkValues.count(text);
    }
  }

  static final class Time implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return WrkValues.duration(text);
    }
  }
}

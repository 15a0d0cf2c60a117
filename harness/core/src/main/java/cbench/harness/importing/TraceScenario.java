package cbench.harness.importing;

import static java.util.Objects.requireNonNull;

import cbench.api.Overhead;
import cbench.harness.BadUsage;
import cbench.harness.traces.Recording;
import cbench.harness.traces.Span;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a scenario of steps from the traces of one service. */
public final class TraceScenario {
  /** The first of these that gives a kind of request few enough lines is used, or else the last. */
  private static final List<StepWriter.Detail> DETAILS =
      List.of(
          new StepWriter.Detail(true, 3, 16),
          new StepWriter.Detail(false, 2, 16),
          new StepWriter.Detail(false, 1, 16));

  private static final int MOST_LINES = 40;
  private static final double MOST_OVERHEAD = 0.5;

  /** These are the defaults of HikariCP and of Tomcat. */
  private static final int POOL = 10;

  private static final int THREADS = 200;
  private static final int FEW_REQUESTS = 100;

  private final String service;
  private final long cpuNanos;
  private final Omissions omissions;
  private final Map<String, List<TracedRequest>> kinds;
  private final List<TracedRequest> requests;
  private final BackendNames backends;
  private final Map<String, StepWriter> steps = new LinkedHashMap<>();
  private final double ownNanos;
  private final double overheadNanos;
  private final double[] latencies;

  private TraceScenario(
      String service, List<TracedRequest> all, long cpuNanos, Omissions omissions) {
    this.service = ScenarioText.name(service);
    this.cpuNanos = cpuNanos;
    this.omissions = omissions;
    kinds =
        RequestKinds.of(
            all, r -> r.span().name(), r -> r.span().routed(), r -> (double) r.nanos(), omissions);
    requests = kinds.values().stream().flatMap(List::stream).toList();
    latencies = requests.stream().mapToDouble(r -> (double) r.nanos()).sorted().toArray();
    backends = new BackendNames(requests);
    var structure = new CallStructure(backends::of);
    var activities = new LinkedHashMap<String, List<List<Activity>>>();
    kinds.forEach((name, own) -> activities.put(name, own.stream().map(structure::of).toList()));
    ownNanos =
        activities.values().stream()
            .flatMap(List::stream)
            .mapToLong(CallStructure::ownNanos)
            .average()
            .orElseThrow();
    if (ownNanos == 0) {
      throw new BadUsage(
          "the requests of "
              + this.service
              + " spend no time outside their calls, so there is nowhere to put their CPU time");
    }
    // The service's CPU time includes its sockets, on which a model spends its own.
    double calls =
        activities.values().stream().mapToLong(own -> write(own, 0).calls()).sum()
            / (double) requests.size();
    overheadNanos =
        Math.min(
            MOST_OVERHEAD * cpuNanos,
            1e3 * (Overhead.TYPICAL.requestMicros() + calls * Overhead.TYPICAL.callMicros()));
    activities.forEach((name, own) -> steps.put(name, write(own, overheadNanos)));
    omissions.add(
        steps.values().stream().mapToInt(StepWriter::rareSteps).sum(),
        "step",
        "that hardly any request took");
  }

  /**
   * {@code cpuNanos} is the service's mean CPU time for a request. {@code service} may be null if
   * there is only one.
   */
  public static String of(Recording recording, @Nullable String service, @Nullable Long cpuNanos) {
    Map<String, Long> services = TraceAssembler.services(recording.spans());
    if (services.isEmpty()) {
      throw new BadUsage(
          "the traces hold only calls, and no span of a request that a service answered");
    }
    String chosen = RequestKinds.service(services, service, "service");
    if (cpuNanos == null) {
      throw new BadUsage(
          """
          traces don't show CPU time, so give it, as in --cpu-per-request 1.2ms.
          Divide the CPU time that the service used in a busy hour by the requests that it answered:
          rate(process_cpu_seconds_total[10m]) over the request rate, in Prometheus. 'cbench run' also
          measures it, as cpu.per_request_us, for a service that it starts with 'command'.""");
    }
    var omissions = new Omissions();
    omissions.add(recording.unreadable(), "span", "without a start or a duration");
    List<TracedRequest> requests = TraceAssembler.requests(recording.spans(), chosen, omissions);
    if (requests.isEmpty()) {
      throw omissions.nothingLeft();
    }
    return new TraceScenario(chosen, requests, cpuNanos, omissions).text();
  }

  private StepWriter write(List<List<Activity>> own, double overhead) {
    var shares =
        new StepWriter.OwnTime(
            (cpuNanos - overhead) / ownNanos, Math.max(0, 1 - cpuNanos / ownNanos));
    Function<StepWriter.Detail, StepWriter> writer = detail -> new StepWriter(own, shares, detail);
    return DETAILS.stream()
        .map(writer)
        .filter(steps -> steps.lines().size() <= MOST_LINES)
        .findFirst()
        .orElseGet(() -> writer.apply(DETAILS.getLast()));
  }

  private String text() {
    var text = new ScenarioText();
    double p99 = DistributionText.quantile(latencies, 0.99);
    text.comment(
        "Imported from %s to %s. They took %s at the median and %s at p99. %s"
            .formatted(
                Numbers.count(requests.size(), "traced request"),
                service,
                ScenarioText.duration(DistributionText.quantile(latencies, 0.5)),
                ScenarioText.duration(p99),
                ownTime()));
    text.list("Still to fill in:", toFillIn());
    text.list("Left out:", omissions.sentences());
    text.line("name: \"" + service + "\"");
    text.line("server: {cores: 1}");
    List<String> used =
        Stream.concat(backends.all().keySet().stream(), Stream.of(StepWriter.OWN_TIME))
            .filter(this::isUsed)
            .toList();
    if (!used.isEmpty()) {
      text.line("backends:");
      used.forEach(
          name -> text.line("  " + name + (isDatabase(name) ? ": {pool: " + POOL + "}" : ": {}")));
    }
    text.line("contenders: [thread-pool, virtual-threads, reactor]");
    text.line("requests:");
    kinds.forEach(
        (name, own) -> {
          List<String> lines = requireNonNull(steps.get(name)).lines();
          text.line("  - name: \"" + name + "\"");
          text.line("    weight: " + own.size());
          text.line(lines.isEmpty() ? "    steps: []" : "    steps:");
          lines.forEach(text::line);
        });
    double longest = latencies[latencies.length - 1];
    text.line(
        "load: {rate: %s%s}"
            .formatted(
                ScenarioText.number(lightRate()),
                longest > 2e9 ? ", timeout: " + ScenarioText.duration(5 * longest) : ""));
    text.line(
        "# capacity: {p99: %s, wanted: 1000}"
            .formatted(ScenarioText.duration(3 * Math.max(p99, (double) cpuNanos))));
    return text.toString();
  }

  private boolean isUsed(String backend) {
    return steps.values().stream().anyMatch(writer -> writer.backends().contains(backend));
  }

  private boolean isDatabase(String backend) {
    return backends.all().getOrDefault(backend, false);
  }

  private String ownTime() {
    String spread =
        "Of their %s of CPU time, a thread pool uses %s for its sockets. The rest is spread over the %s that they spent outside calls"
            .formatted(
                ScenarioText.duration((double) cpuNanos),
                ScenarioText.duration(overheadNanos),
                ScenarioText.duration(ownNanos));
    return spread
        + (cpuNanos > ownNanos
            ? ". That is less than their CPU time, so some was used inside calls or outside the spans, and latency comes out a little high."
            : isUsed(StepWriter.OWN_TIME)
                ? ", and what is left of that is a wait on " + StepWriter.OWN_TIME + "."
                : ".");
  }

  private List<String> toFillIn() {
    var items = new ArrayList<String>();
    items.add(
        "The cores of one instance, and under 'capacity' your latency target and the rate that you want. Sampling hides the true rate, so the one below is only a light load.");
    if (backends.all().keySet().stream().anyMatch(name -> isUsed(name) && isDatabase(name))) {
      items.add(
          "Each database's 'pool', for which "
              + POOL
              + " is a guess, and as 'connections' the calls that it can serve at once.");
      if (requests.stream()
          .flatMap(r -> r.calls().stream())
          .noneMatch(call -> call.role() == Span.Role.COMMIT)) {
        items.add(
            "A 'hold' around each transaction. No COMMIT was traced, so each call here gives its connection back at once.");
      }
    }
    items.add(
        "Check that the traces are from a quiet hour and were sampled at random. Queueing in them would be counted twice, and tail sampling favours slow requests.");
    if (requests.size() < FEW_REQUESTS) {
      items.add("Import more traces. So few say little about the mix or the tail.");
    }
    return items;
  }

  /** Returns a third of the lowest limit that the core, the threads or a pool could set. */
  private double lightRate() {
    double mean = Arrays.stream(latencies).average().orElseThrow();
    double databases =
        requests.stream()
            .mapToLong(
                r ->
                    r.calls().stream().anyMatch(call -> call.role() == Span.Role.COMMIT)
                        ? r.nanos()
                        : r.calls().stream()
                            .filter(call -> call.peer().database())
                            .mapToLong(TracedRequest.Call::nanos)
                            .sum())
            .average()
            .orElseThrow();
    return Math.min(
        1000, 1e9 / Math.max((double) cpuNanos, Math.max(mean / THREADS, databases / POOL)) / 3);
  }
}

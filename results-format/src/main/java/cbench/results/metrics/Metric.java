package cbench.results.metrics;

import static cbench.results.metrics.Metric.Better.HIGHER;
import static cbench.results.metrics.Metric.Better.LOWER;
import static cbench.results.metrics.Metric.Better.NEITHER;
import static cbench.results.metrics.Metric.Requirement.BURST_OR_STALL;
import static cbench.results.metrics.Metric.Requirement.CAPACITY_SEARCH;
import static cbench.results.metrics.Metric.Requirement.COUNTERS;
import static cbench.results.metrics.Metric.Requirement.JOBS;
import static cbench.results.metrics.Metric.Requirement.KNOWN_CPU;
import static cbench.results.metrics.Metric.Requirement.PROCESS;
import static cbench.results.metrics.Metric.Requirement.REQUESTS;
import static cbench.results.metrics.Metric.Requirement.RETRIES;
import static cbench.results.metrics.TieBand.absolute;
import static cbench.results.metrics.TieBand.percent;
import static cbench.results.metrics.Unit.BYTES;
import static cbench.results.metrics.Unit.CALLS;
import static cbench.results.metrics.Unit.COUNT;
import static cbench.results.metrics.Unit.FRACTION;
import static cbench.results.metrics.Unit.MEGABYTES;
import static cbench.results.metrics.Unit.MEGABYTES_GAINED;
import static cbench.results.metrics.Unit.MICROSECONDS;
import static cbench.results.metrics.Unit.MILLISECONDS;
import static cbench.results.metrics.Unit.NUMBER;
import static cbench.results.metrics.Unit.PERCENT;
import static cbench.results.metrics.Unit.PER_SECOND;
import static cbench.results.metrics.Unit.SECONDS;

import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.Measurement.Cpu;
import cbench.results.Measurement.Jobs;
import cbench.results.Measurement.Latency;
import cbench.results.Measurement.Part;
import cbench.results.Responses;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every figure that a claim, a table, a chart or a gate can name. A constant declared here is
 * accepted in scenarios, gets a column in the CSV and in the report, and can be gated.
 */
@SuppressWarnings("ImmutableEnumChecker") // Tie bands, readers and requirements never change.
public enum Metric {
  THROUGHPUT(
      "throughput_rps",
      "throughput",
      PER_SECOND,
      HIGHER,
      percent(2),
      new OfServer(Measurement::throughputRps)),
  SHARE_OF_LIMIT(
      "share_of_limit",
      "share of the limit",
      FRACTION,
      HIGHER,
      percent(2),
      new OfServer(Measurement::shareOfLimit),
      PROCESS,
      KNOWN_CPU),
  MEAN(
      "latency_ms.mean",
      "mean latency",
      MILLISECONDS,
      LOWER,
      percent(5),
      new OfLatency(Latency::mean, null),
      REQUESTS),
  P50(
      "latency_ms.p50",
      "median latency",
      MILLISECONDS,
      LOWER,
      percent(5),
      new OfLatency(Latency::p50, 50.0),
      REQUESTS),
  P90(
      "latency_ms.p90",
      "p90 latency",
      MILLISECONDS,
      LOWER,
      percent(10),
      new OfLatency(Latency::p90, 90.0),
      REQUESTS),
  P95(
      "latency_ms.p95",
      "p95 latency",
      MILLISECONDS,
      LOWER,
      percent(10),
      new OfLatency(Latency::p95, 95.0),
      REQUESTS),
  P99(
      "latency_ms.p99",
      "p99 latency",
      MILLISECONDS,
      LOWER,
      percent(10),
      new OfLatency(Latency::p99, 99.0),
      REQUESTS),
  P999(
      "latency_ms.p999",
      "p99.9 latency",
      MILLISECONDS,
      LOWER,
      percent(10),
      new OfLatency(Latency::p999, 99.9),
      REQUESTS),
  MAX(
      "latency_ms.max",
      "maximum latency",
      MILLISECONDS,
      LOWER,
      percent(10),
      new OfLatency(Latency::max, null),
      REQUESTS),
  USEFUL(
      "cpu.useful_pct",
      "useful CPU",
      PERCENT,
      HIGHER,
      absolute(2),
      cpu(Cpu::usefulPct),
      PROCESS,
      KNOWN_CPU),
  OVERHEAD(
      "cpu.overhead_pct",
      "CPU overhead",
      PERCENT,
      LOWER,
      absolute(1),
      cpu(Cpu::overheadPct),
      PROCESS,
      KNOWN_CPU),
  FOREIGN(
      "cpu.foreign_pct",
      "foreign CPU",
      PERCENT,
      NEITHER,
      absolute(2),
      cpu(Cpu::foreignPct),
      PROCESS),
  IDLE("cpu.idle_pct", "idle CPU", PERCENT, NEITHER, absolute(2), cpu(Cpu::idlePct), PROCESS),
  CPU_PER_REQUEST(
      "cpu.per_request_us",
      "CPU per request",
      MICROSECONDS,
      LOWER,
      percent(2),
      cpu(Cpu::perRequestUs),
      PROCESS,
      REQUESTS),
  MEMORY("memory_mb", "memory", MEGABYTES, LOWER, percent(5), new Stored(), PROCESS),
  MEMORY_GROWTH(
      "memory_growth_mb",
      "memory growth",
      MEGABYTES_GAINED,
      LOWER,
      absolute(2),
      new OfServer(Measurement::memoryGrowthMb),
      PROCESS),
  THREADS("threads", "thread count", COUNT, LOWER, percent(10), new Stored(), PROCESS),
  SWITCHES(
      "context_switches_per_request",
      "context switches per request",
      NUMBER,
      LOWER,
      percent(10),
      new Stored(),
      PROCESS,
      REQUESTS),
  GC("gc_ms", "GC time", MILLISECONDS, LOWER, percent(10), new Stored(), PROCESS),
  SCHEDULED(
      "requests.scheduled",
      "scheduled requests",
      COUNT,
      NEITHER,
      percent(2),
      new OfCounts(Counts::scheduled)),
  OK("requests.ok", "correct answers", COUNT, HIGHER, percent(2), new OfCounts(Counts::ok)),
  FAILED(
      "requests.failed", "failed requests", COUNT, LOWER, percent(5), new OfCounts(Counts::failed)),
  TIMED_OUT(
      "requests.timed_out",
      "timed-out requests",
      COUNT,
      LOWER,
      percent(5),
      new OfCounts(Counts::timedOut)),
  UNSENT(
      "requests.unsent", "unsent requests", COUNT, LOWER, percent(5), new OfCounts(Counts::unsent)),
  FAILED_PCT(
      "failed_pct",
      "share not answered correctly",
      PERCENT,
      LOWER,
      absolute(0.1),
      new OfCounts(all -> all.scheduled() == 0 ? null : all.notOkPct()),
      REQUESTS),
  JOB_P50(
      "jobs.p50_ms",
      "median job time",
      MILLISECONDS,
      LOWER,
      percent(5),
      new OfJobs(Jobs::p50Ms, 50.0),
      JOBS,
      REQUESTS),
  JOB_P99(
      "jobs.p99_ms",
      "p99 job time",
      MILLISECONDS,
      LOWER,
      percent(10),
      new OfJobs(Jobs::p99Ms, 99.0),
      JOBS,
      REQUESTS),
  BACKLOG(
      "jobs.backlog",
      "job backlog",
      COUNT,
      LOWER,
      percent(10),
      new OfJobs(Jobs::backlog, null),
      JOBS),
  CAPACITY(
      "capacity_rps",
      "capacity",
      PER_SECOND,
      HIGHER,
      percent(5),
      new OfServer(m -> m.capacity() == null ? null : m.capacity().rps()),
      CAPACITY_SEARCH),
  RECOVERY(
      "recovery_s",
      "time to recover",
      SECONDS,
      LOWER,
      absolute(0.5),
      new OfServer(Measurement::recoveryS),
      BURST_OR_STALL),
  RESPONSE_BYTES(
      "response_bytes",
      "response size",
      BYTES,
      NEITHER,
      percent(5),
      new OfResponses(Responses::meanBytes),
      REQUESTS),
  ALLOCATED(
      "allocated_bytes_per_request",
      "allocation per request",
      BYTES,
      LOWER,
      percent(5),
      new Stored(),
      PROCESS,
      REQUESTS,
      COUNTERS),
  OUTBOUND_CALLS(
      "outbound_calls_per_request",
      "outbound calls per request",
      CALLS,
      LOWER,
      percent(5),
      new Stored(),
      PROCESS,
      REQUESTS,
      COUNTERS),
  LIVE_HEAP(
      "live_heap_mb", "live heap", MEGABYTES, LOWER, percent(5), new Stored(), PROCESS, COUNTERS),
  ATTEMPTS(
      "attempts_per_request",
      "attempts per request",
      NUMBER,
      LOWER,
      percent(2),
      new Stored(),
      REQUESTS,
      RETRIES),
  SERVICES_CPU(
      "services.cpu_per_request_us",
      "services' CPU per request",
      MICROSECONDS,
      LOWER,
      percent(5),
      new OfServer(m -> m.services() == null ? null : m.services().cpuPerRequestUs()),
      PROCESS,
      REQUESTS);

  /** Which way is good. */
  public enum Better {
    HIGHER,
    LOWER,
    NEITHER
  }

  /**
   * What a measurement needs in order to have a metric. A claim that lacks it is refused before the
   * run.
   */
  public enum Requirement {
    /** A server whose process cbench can watch, which a {@code url} is not. */
    PROCESS,
    /** Requests whose steps state all of their CPU time. */
    KNOWN_CPU,
    /** A load above rest. */
    REQUESTS,
    /** A server that answers first and works later. */
    JOBS,
    /**
     * Readings from a server's JVM and sockets, which take time and so are made only on request.
     */
    COUNTERS,
    /** Clients that may try again. */
    RETRIES,
    CAPACITY_SEARCH,
    BURST_OR_STALL
  }

  /** The part of a measurement that a metric is read from. A function gives null for no figure. */
  private sealed interface Reader {}

  /** The figure stands in {@link Measurement#figures} under the metric's key. */
  private record Stored() implements Reader {}

  private record OfServer(Function<Measurement, @Nullable Number> read) implements Reader {}

  private record OfJobs(Function<Jobs, Number> read, @Nullable Double percentile)
      implements Reader {}

  private record OfCounts(Function<Counts, @Nullable Number> read) implements Reader {}

  private record OfResponses(Function<Responses, Number> read) implements Reader {}

  private record OfLatency(Function<Latency, Number> read, @Nullable Double percentile)
      implements Reader {}

  private final String key;
  private final String label;
  private final Unit unit;
  private final Better better;
  private final TieBand band;
  private final Reader reader;
  private final List<Requirement> requirements;

  Metric(
      String key,
      String label,
      Unit unit,
      Better better,
      TieBand band,
      Reader reader,
      Requirement... requirements) {
    this.key = key;
    this.label = label;
    this.unit = unit;
    this.better = better;
    this.band = band;
    this.reader = reader;
    this.requirements = List.of(requirements);
  }

  public static List<String> keys() {
    return Stream.of(values()).map(Metric::key).toList();
  }

  public static Optional<Metric> named(String key) {
    return Stream.of(values()).filter(metric -> metric.key.equals(key)).findFirst();
  }

  /** The name in scenarios and in the CSV. */
  public String key() {
    return key;
  }

  /** The name in a sentence. */
  public String label() {
    return label;
  }

  /** The name in a sentence about one kind of request, or about all if {@code request} is null. */
  public String label(@Nullable String request) {
    return label + (request == null ? "" : " of " + request + " requests");
  }

  public Unit unit() {
    return unit;
  }

  public Better better() {
    return better;
  }

  public TieBand band() {
    return band;
  }

  public boolean needs(Requirement requirement) {
    return requirements.contains(requirement);
  }

  public List<Requirement> requirements() {
    return requirements;
  }

  public boolean isLatency() {
    return reader instanceof OfLatency;
  }

  /** Whether it says what became of the requests, so that failing them cannot flatter it. */
  public boolean countsRequests() {
    return reader instanceof OfCounts;
  }

  /** Whether it is also measured for each kind of request. */
  public boolean perRequestKind() {
    return isLatency() || countsRequests() || reader instanceof OfResponses;
  }

  /** Whether it times or counts answers, and so flatters a server that answers before it works. */
  public boolean ofAnswers() {
    return isLatency() || unit == PER_SECOND;
  }

  /** Returns a number from 0 to 100 if this is a percentile of latency, and otherwise null. */
  public @Nullable Double percentile() {
    return reader instanceof OfLatency latency ? latency.percentile : null;
  }

  /**
   * Returns how many requests it takes to judge this metric, which is 0 unless it is a percentile.
   */
  public long samplesNeeded() {
    Double percentile = reader instanceof OfJobs jobs ? jobs.percentile : percentile();
    return percentile == null ? 0 : Histograms.samplesNeeded(percentile);
  }

  /**
   * Reads the figure for one kind of request, or for all if {@code request} is null. Returns null
   * if it was not measured, and infinity for a recovery that did not come.
   */
  public @Nullable Double read(Measurement m, @Nullable String request) {
    return switch (reader) {
      case Stored _ ->
          request == null && m.figures().get(key) instanceof Number figure ? number(figure) : null;
      case OfServer server -> request != null ? null : number(server.read.apply(m));
      case OfJobs jobs ->
          request != null || m.jobs() == null ? null : number(jobs.read.apply(m.jobs()));
      case OfCounts _, OfResponses _, OfLatency _ -> read(m.part(request));
    };
  }

  /** Reads a figure that is measured for each kind of request. Returns null for any other. */
  public @Nullable Double read(@Nullable Part part) {
    return part == null
        ? null
        : switch (reader) {
          case OfCounts counts -> number(counts.read.apply(part.requests()));
          case OfResponses sizes ->
              part.responses() == null ? null : number(sizes.read.apply(part.responses()));
          case OfLatency latency ->
              part.latencyMs() == null ? null : number(latency.read.apply(part.latencyMs()));
          case Stored _, OfServer _, OfJobs _ -> null;
        };
  }

  private static @Nullable Double number(@Nullable Number value) {
    return value == null ? null : value.doubleValue();
  }

  private static Reader cpu(Function<Cpu, @Nullable Number> read) {
    return new OfServer(m -> m.cpu() == null ? null : read.apply(m.cpu()));
  }
}

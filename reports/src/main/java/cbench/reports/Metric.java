package cbench.reports;

import static cbench.reports.Metric.Better.HIGHER;
import static cbench.reports.Metric.Better.LOWER;
import static cbench.reports.Metric.Better.NEITHER;
import static cbench.reports.stats.Band.absolute;
import static cbench.reports.stats.Band.percent;

import cbench.reports.data.Measurement;
import cbench.reports.data.Measurement.Counts;
import cbench.reports.data.Measurement.Cpu;
import cbench.reports.data.Measurement.Latency;
import cbench.reports.data.Measurement.Moment;
import cbench.reports.data.Measurement.Part;
import cbench.reports.stats.Band;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every figure that a table, a chart or a claim can name. */
public enum Metric {
  THROUGHPUT("throughput_rps", "throughput", Unit.PER_SECOND, HIGHER, percent(2)),
  SHARE_OF_LIMIT("share_of_limit", "share of the limit", Unit.FRACTION, HIGHER, percent(2)),
  MEAN("latency_ms.mean", "mean latency", Unit.MILLISECONDS, LOWER, percent(5)),
  P50("latency_ms.p50", "median latency", Unit.MILLISECONDS, LOWER, percent(5)),
  P90("latency_ms.p90", "p90 latency", Unit.MILLISECONDS, LOWER, percent(10)),
  P95("latency_ms.p95", "p95 latency", Unit.MILLISECONDS, LOWER, percent(10)),
  P99("latency_ms.p99", "p99 latency", Unit.MILLISECONDS, LOWER, percent(10)),
  P999("latency_ms.p999", "p99.9 latency", Unit.MILLISECONDS, LOWER, percent(10)),
  MAX("latency_ms.max", "maximum latency", Unit.MILLISECONDS, LOWER, percent(10)),
  USEFUL("cpu.useful_pct", "useful CPU", Unit.PERCENT, HIGHER, absolute(2)),
  OVERHEAD("cpu.overhead_pct", "CPU overhead", Unit.PERCENT, LOWER, absolute(1)),
  FOREIGN("cpu.foreign_pct", "foreign CPU", Unit.PERCENT, NEITHER, absolute(2)),
  IDLE("cpu.idle_pct", "idle CPU", Unit.PERCENT, NEITHER, absolute(2)),
  CPU_PER_REQUEST("cpu.per_request_us", "CPU per request", Unit.MICROSECONDS, LOWER, percent(2)),
  MEMORY("memory_mb", "memory", Unit.MEGABYTES, LOWER, percent(5)),
  MEMORY_GROWTH("memory_growth_mb", "memory growth", Unit.MEGABYTES, LOWER, absolute(2)),
  THREADS("threads", "thread count", Unit.COUNT, LOWER, percent(10)),
  SWITCHES(
      "context_switches_per_request",
      "context switches per request",
      Unit.NUMBER,
      LOWER,
      percent(10)),
  GC("gc_ms", "GC time", Unit.MILLISECONDS, LOWER, percent(10)),
  SCHEDULED("requests.scheduled", "scheduled requests", Unit.COUNT, NEITHER, percent(2)),
  OK("requests.ok", "correct answers", Unit.COUNT, HIGHER, percent(2)),
  FAILED("requests.failed", "failed requests", Unit.COUNT, LOWER, percent(5)),
  TIMED_OUT("requests.timed_out", "timed-out requests", Unit.COUNT, LOWER, percent(5)),
  UNSENT("requests.unsent", "unsent requests", Unit.COUNT, LOWER, percent(5)),
  FAILED_PCT("failed_pct", "share not answered correctly", Unit.PERCENT, LOWER, absolute(0.1)),
  JOB_P50("jobs.p50_ms", "median job time", Unit.MILLISECONDS, LOWER, percent(5)),
  JOB_P99("jobs.p99_ms", "p99 job time", Unit.MILLISECONDS, LOWER, percent(10)),
  BACKLOG("jobs.backlog", "job backlog", Unit.COUNT, LOWER, percent(10)),
  CAPACITY("capacity_rps", "capacity", Unit.PER_SECOND, HIGHER, percent(5)),
  RECOVERY("recovery_s", "time to recover", Unit.SECONDS, LOWER, absolute(0.5));

  /** Which way is good. */
  public enum Better {
    HIGHER,
    LOWER,
    NEITHER
  }

  private final String key;
  private final String label;
  private final Unit unit;
  private final Better better;

  @SuppressWarnings("ImmutableEnumChecker") // A record of two primitives.
  private final Band band;

  Metric(String key, String label, Unit unit, Better better, Band band) {
    this.key = key;
    this.label = label;
    this.unit = unit;
    this.better = better;
    this.band = band;
  }

  /** The names that a scenario may use. */
  public static List<String> names() {
    return Stream.of(values()).map(Metric::key).toList();
  }

  public static Optional<Metric> named(String name) {
    return Stream.of(values()).filter(metric -> metric.key.equals(name)).findFirst();
  }

  /** The name in scenarios and in the CSV. */
  public String key() {
    return key;
  }

  /** The name in a sentence. */
  public String label() {
    return label;
  }

  /** The same for one kind of request, or for all if that is null. */
  String label(@Nullable String request) {
    return label + (request == null ? "" : " of " + request + " requests");
  }

  public Unit unit() {
    return unit;
  }

  public Better better() {
    return better;
  }

  public Band band() {
    return band;
  }

  public boolean isLatency() {
    return key.startsWith("latency_ms.");
  }

  /** Whether it times or counts answers, and so flatters a server that answers before it works. */
  boolean ofAnswers() {
    return isLatency() || unit == Unit.PER_SECOND;
  }

  /** Whether it is also measured for each kind of request. */
  public boolean perRequestKind() {
    return isLatency() || countsRequests();
  }

  /** Whether it says what became of the requests, and so cannot be flattered by failing them. */
  boolean countsRequests() {
    return key.startsWith("requests.") || this == FAILED_PCT;
  }

  /** From 0 to 100; null unless this is a percentile of latency. */
  public @Nullable Double percentile() {
    return switch (this) {
      case P50 -> 50.0;
      case P90 -> 90.0;
      case P95 -> 95.0;
      case P99 -> 99.0;
      case P999 -> 99.9;
      default -> null;
    };
  }

  /**
   * Of one kind of request, or of all for null. Null where it was not measured, and infinite for a
   * recovery that did not come.
   */
  public @Nullable Double read(Measurement m, @Nullable String request) {
    if (perRequestKind()) {
      Part part = m.part(request);
      return part == null ? null : read(part);
    }
    Number value = request == null ? read(m) : null;
    return value == null ? null : value.doubleValue();
  }

  @Nullable Double read(Part part) {
    Counts counts = part.requests();
    Latency latency = part.latencyMs();
    return switch (this) {
      case MEAN -> latency == null ? null : latency.mean();
      case P50 -> latency == null ? null : latency.p50();
      case P90 -> latency == null ? null : latency.p90();
      case P95 -> latency == null ? null : latency.p95();
      case P99 -> latency == null ? null : latency.p99();
      case P999 -> latency == null ? null : latency.p999();
      case MAX -> latency == null ? null : latency.max();
      case SCHEDULED -> (double) counts.scheduled();
      case OK -> (double) counts.ok();
      case FAILED -> (double) counts.failed();
      case TIMED_OUT -> (double) counts.timedOut();
      case UNSENT -> (double) counts.unsent();
      case FAILED_PCT -> counts.scheduled() == 0 ? null : counts.notOkPct();
      default -> null;
    };
  }

  private @Nullable Number read(Measurement m) {
    Cpu cpu = m.cpu();
    return switch (this) {
      case THROUGHPUT -> m.throughputRps();
      case SHARE_OF_LIMIT -> share(m);
      case USEFUL -> cpu == null ? null : cpu.usefulPct();
      case OVERHEAD -> cpu == null ? null : cpu.overheadPct();
      case FOREIGN -> cpu == null ? null : cpu.foreignPct();
      case IDLE -> cpu == null ? null : cpu.idlePct();
      case CPU_PER_REQUEST -> cpu == null ? null : cpu.perRequestUs();
      case MEMORY -> m.memoryMb();
      case MEMORY_GROWTH -> growth(m.timeline());
      case THREADS -> m.threads();
      case SWITCHES -> m.contextSwitchesPerRequest();
      case GC -> m.gcMs();
      case JOB_P50 -> m.jobs() == null ? null : m.jobs().p50Ms();
      case JOB_P99 -> m.jobs() == null ? null : m.jobs().p99Ms();
      case BACKLOG -> m.jobs() == null ? null : m.jobs().backlog();
      case CAPACITY -> m.capacity() == null ? null : m.capacity().rps();
      case RECOVERY -> recovery(m);
      default -> null;
    };
  }

  private static @Nullable Double share(Measurement m) {
    Double rps = m.capacity() == null ? m.throughputRps() : Double.valueOf(m.capacity().rps());
    return rps == null || m.limit() == null || m.limit().rps() <= 0 ? null : rps / m.limit().rps();
  }

  private static @Nullable Double recovery(Measurement m) {
    return m.disturbances().stream()
        .map(one -> Objects.requireNonNullElse(one.recoveryS(), Double.POSITIVE_INFINITY))
        .max(Double::compare)
        .orElse(null);
  }

  private static @Nullable Double growth(List<Moment> timeline) {
    List<Double> sampled =
        timeline.stream().map(Moment::privateMb).filter(Objects::nonNull).toList();
    return sampled.size() < 2 ? null : sampled.getLast() - sampled.getFirst();
  }
}

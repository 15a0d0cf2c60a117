package cbench.results;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonValue;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one trial at one load point.
 *
 * @param round from 1; a contender has at most one valid measurement per round, variables and load
 * @param attempt from 1; an invalid measurement is repeated, and stays on record
 * @param problems why it is not valid
 * @param cautions what weakens it without discarding it
 * @param throughputRps correct answers per second; null at rest
 * @param histogram of latency in nanoseconds: HdrHistogram's compressed form, in Base64
 * @param responses null if none came, or in results from before they were recorded
 * @param failureCauses how many requests failed for each cause; null if none did or this is not
 *     known
 * @param byRequest each kind of request, and each part of a flow as {@code FLOW/PART}
 * @param longestSilenceMs the longest that a request waited while no response came to any
 * @param figures the metrics that are one number each, such as {@code memory_mb}, by their keys; in
 *     JSON they stand beside the other fields, so any field that this release does not know is kept
 *     here too
 */
@RecordBuilder
public record Measurement(
    String contender,
    int round,
    int attempt,
    Map<String, String> variables,
    Map<String, String> options,
    String driver,
    Load load,
    @Nullable Integer serverCores,
    double durationS,
    boolean valid,
    List<String> problems,
    List<Caution> cautions,
    Counts requests,
    @Nullable Double throughputRps,
    @Nullable Latency latencyMs,
    @Nullable String histogram,
    @Nullable Responses responses,
    @Nullable Map<String, Long> failureCauses,
    @Nullable Double longestSilenceMs,
    Map<String, Part> byRequest,
    @Nullable Limit limit,
    @Nullable Cpu cpu,
    @Nullable Services services,
    @JsonAnyGetter @JsonAnySetter Map<String, @Nullable Object> figures,
    @Nullable Jobs jobs,
    Harness harness,
    List<Moment> timeline,
    @Nullable Course course,
    @Nullable Capacity capacity)
    implements MeasurementBuilder.With {

  /**
   * Returns the figures of one kind of request, or of all if {@code request} is null. Returns null
   * if that kind was not recorded.
   */
  public @Nullable Part part(@Nullable String request) {
    return request == null
        ? new Part(requests, latencyMs, histogram, responses)
        : byRequest.get(request);
  }

  /** Returns the bursts and stalls of the window, in order. */
  public List<Course.Disturbance> disturbances() {
    return course == null ? List.of() : course.disturbances();
  }

  /** The throughput, or else the capacity that was found, over the limit. */
  public @Nullable Double shareOfLimit() {
    Double rps = capacity == null ? throughputRps : Double.valueOf(capacity.rps());
    return rps == null || limit == null || limit.rps() <= 0 ? null : rps / limit.rps();
  }

  /**
   * The longest time to recover from a burst or stall, which is infinite if a recovery did not
   * come.
   */
  public @Nullable Double recoveryS() {
    return disturbances().stream()
        .map(one -> Objects.requireNonNullElse(one.recoveryS(), Double.POSITIVE_INFINITY))
        .max(Double::compare)
        .orElse(null);
  }

  public @Nullable Double memoryGrowthMb() {
    List<Double> sampled =
        timeline.stream().map(Moment::privateMb).filter(Objects::nonNull).toList();
    return sampled.size() < 2 ? null : sampled.getLast() - sampled.getFirst();
  }

  public boolean harnessBound() {
    return has(Caution.Kind.HARNESS_BOUND);
  }

  /** Returns the caution that says what kept the server from doing its best, if anything did. */
  public Optional<Caution> handicap() {
    return cautions.stream()
        .filter(c -> c.kind() == Caution.Kind.COLD || c.kind() == Caution.Kind.CONTENDED)
        .findFirst();
  }

  public boolean has(Caution.Kind kind) {
    return cautions.stream().anyMatch(caution -> caution.kind() == kind);
  }

  /** Returns the step of the driver's clock, or 0 if it is too fine to matter. */
  public double resolutionMs() {
    return driver.equals("gatling") ? 1 : 0;
  }

  /** The requests due in the window. {@code scheduled} is the sum of the other four. */
  public record Counts(long scheduled, long ok, long failed, long timedOut, long unsent) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, 0);

    /** Counts the requests whose latency is known only to be at least the time waited. */
    public long unanswered() {
      return timedOut + unsent;
    }

    /** Counts the requests that the latency figures cover. */
    public long timed() {
      return ok + unanswered();
    }

    /** Counts the requests without a correct answer. */
    public long notOk() {
      return scheduled - ok;
    }

    /** Returns NaN if no request was scheduled. */
    public double notOkPct() {
      return 100.0 * notOk() / scheduled;
    }

    public Counts plus(Counts other) {
      return new Counts(
          scheduled + other.scheduled,
          ok + other.ok,
          failed + other.failed,
          timedOut + other.timedOut,
          unsent + other.unsent);
    }
  }

  /** Latency covers correct answers, and unanswered requests at the time that they had waited. */
  public record Latency(
      double mean, double p50, double p90, double p95, double p99, double p999, double max) {}

  /** The figures of some of a measurement's requests, such as those of one kind. */
  public record Part(
      Counts requests,
      @Nullable Latency latencyMs,
      @Nullable String histogram,
      @Nullable Responses responses) {
    /** Counts the requests that got a 429 or 503, or every failure if statuses are not known. */
    public long refused() {
      return responses == null
          ? requests.failed()
          : Math.min(requests.failed(), responses.count(status -> status == 429 || status == 503));
    }
  }

  /** How the server cores' time was split, and the server's whole CPU time per request. */
  public record Cpu(
      @Nullable Double usefulPct,
      @Nullable Double overheadPct,
      @Nullable Double foreignPct,
      @Nullable Double idlePct,
      @Nullable Double perRequestUs) {}

  /** What the programs that were started beside the server used, such as its database. */
  public record Services(double cpuPerRequestUs) {}

  /** The time from enqueue to finish, and the longest queue, of a server that answers first. */
  public record Jobs(double p50Ms, double p99Ms, long backlog) {}

  /**
   * How well the harness did its own job.
   *
   * @param busyPct the share of time for which its busiest event loop had work
   * @param stepCostRatio the CPU step's cost in this server over its calibrated cost
   * @param connections the most that were open at once
   * @param connectionsOpened all that were opened, where the driver can tell
   * @param addresses how many IP addresses those went to
   * @param resent requests sent a second time, because their connection closed without a response
   * @param injectedErrors the calls that the backend failed because the scenario asked it to
   */
  public record Harness(
      @Nullable Double sendLagP50Us,
      @Nullable Double sendLagP99Us,
      @Nullable Double sendLagMaxUs,
      @Nullable Double backendLateP50Us,
      @Nullable Double backendLateP99Us,
      @Nullable Double busyPct,
      @Nullable Double stepCostRatio,
      int connections,
      @Nullable Long connectionsOpened,
      @Nullable Integer addresses,
      @Nullable Long resent,
      @Nullable Long injectedErrors) {}

  /** Something that a reader should know about a valid measurement. */
  public record Caution(Kind kind, String message) {

    /** Each kind is stored in lower case, with hyphens. */
    public enum Kind {
      /** The generator or backend was at its own limit, so the server may be faster than shown. */
      HARNESS_BOUND,
      /** The warm-up reached its bound first, so the server may be faster than shown. */
      COLD,
      COMPILING,
      /** Garbage collection took a large share of the server's CPU time. */
      COLLECTING,
      DRIFTING,
      FOREIGN_LOAD,
      /**
       * The hypervisor, or programs that have nothing to do with the server, took much of its
       * cores.
       */
      CONTENDED,
      /** A command's port was served by a process that could be neither pinned nor measured. */
      UNWATCHED,
      /** The requests that held all connections of a pool were waiting for each other. */
      DEADLOCK;

      @JsonValue
      public String stored() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
      }
    }
  }

  /**
   * The requests that were due in one slice of the window.
   *
   * @param seconds the slice's end, from the start of the window
   * @param privateMb the server's resident memory that is not shared, where it was sampled
   * @param failed the requests of the slice that ended without a correct answer
   */
  public record Moment(
      double seconds,
      long count,
      @Nullable Double p50Ms,
      @Nullable Double p99Ms,
      @Nullable Double maxMs,
      @Nullable Double privateMb,
      @Nullable Long failed) {}
}

package cbench.harness.assess;

import static java.util.stream.Collectors.joining;

import cbench.harness.backend.Backend;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Recorder;
import cbench.harness.load.Tally;
import cbench.harness.probe.Usage;
import cbench.harness.work.RequestMix;
import cbench.results.Capacity;
import cbench.results.Limit;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.Responses;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Turns what was observed into a measurement. */
public final class Assessment {
  private Assessment() {}

  public static Measurement of(MeasurementContext context, Observation seen) {
    Tally tally = seen.tally();
    RequestMix mix = seen.spec().target().mix();
    var parts = new LinkedHashMap<String, Measurement.Part>();

    Counts all = Counts.NONE;
    Histogram latency = Recorder.histogram();
    for (int kind = 0; kind < tally.kinds().size(); kind++) {
      Measurement.Part part = part(tally.kinds().get(kind), stored(tally.responses().get(kind)));
      if (mix != null) {
        parts.put(mix.kinds().get(kind).name(), part);
      }
      all = all.plus(part.requests());
      latency.add(Histograms.decode(tally.kinds().get(kind).latency()));
    }
    tally
        .dynamic()
        .parts()
        .forEach(part -> parts.put(part.label(), part(part.requests(), stored(part.responses()))));
    Usage usage = seen.usage();
    Measurement.Cpu cpu = usage == null ? null : CpuShares.of(context, seen, usage);
    List<Measurement.Moment> timeline = Timeline.of(seen);
    List<String> problems = ValidityCheck.problems(context, seen, cpu);
    JobAccount jobs = seen.jobs();

    Limit limit = TheoreticalLimit.limit(context, seen);
    // The server kept to its limit over the whole span, so an excess in the window is an error of
    // counting at its edges.
    double ceiling = limit == null || !problems.isEmpty() ? Double.POSITIVE_INFINITY : limit.rps();
    return new Measurement(
        context.contender(),
        context.round(),
        context.attempt(),
        context.variables(),
        context.options(),
        context.driver(),
        context.load(),
        context.cores(),
        seen.spec().timing().durationNanos() / 1e9,
        problems.isEmpty(),
        problems,
        CautionCheck.of(context, seen, cpu, timeline),
        all,
        throughput(context, seen, ceiling),
        Histograms.latency(latency),
        stored(latency),
        tally.responses().stream()
            .flatMap(one -> Stream.ofNullable(stored(one)))
            .reduce(Responses::plus)
            .orElse(null),
        tally.windowErrors().isEmpty() ? null : new TreeMap<>(tally.windowErrors()),
        tally.span().longestSilenceNanos() / 1e6,
        parts,
        limit,
        cpu,
        services(seen),
        figures(seen),
        jobs == null || jobs.done() == 0
            ? null
            : new Measurement.Jobs(jobs.p50Us() / 1e3, jobs.p99Us() / 1e3, jobs.backlog()),
        harness(context, seen),
        timeline,
        CourseAssessment.of(seen, ceiling),
        null);
  }

  private static Measurement.@Nullable Services services(Observation seen) {
    Long requests = RequestAccounting.requests(seen);
    Long nanos = seen.servicesCpuNanos();
    return requests == null || nanos == null
        ? null
        : new Measurement.Services(nanos / 1e3 / requests);
  }

  /** Computes the metrics that are stored as one number each. One that is not known is null. */
  private static Map<String, @Nullable Object> figures(Observation seen) {
    Usage usage = seen.usage();
    Long requests = RequestAccounting.requests(seen);
    var figures = new LinkedHashMap<String, @Nullable Object>();
    figures.put(Metric.MEMORY.key(), usage == null ? null : scaled(usage.pssBytes(), 1e6));
    figures.put(Metric.THREADS.key(), usage == null ? null : usage.threads());
    figures.put(
        Metric.SWITCHES.key(),
        usage == null || requests == null ? null : scaled(usage.switches(), (double) requests));
    figures.put(Metric.GC.key(), usage == null ? null : scaled(usage.collectorNanos(), 1e6));
    long scheduled = seen.tally().kinds().stream().mapToLong(Tally.Part::scheduled).sum();
    if (seen.spec().timing().retries() != null && scheduled > 0) {
      figures.put(Metric.ATTEMPTS.key(), 1 + (double) seen.tally().retries() / scheduled);
    }
    if (usage != null && requests != null) {
      figures.put(Metric.ALLOCATED.key(), scaled(usage.allocatedBytes(), (double) requests));
      figures.put(
          Metric.OUTBOUND_CALLS.key(),
          scaled(calls(seen, usage.calls(), requests), (double) requests));
    }
    return figures;
  }

  /** Returns null if the server may have made many calls on connections that have closed again. */
  private static @Nullable Long calls(
      Observation seen, Usage.@Nullable Calls calls, long requests) {
    long own =
        Objects.requireNonNullElse(seen.tally().connectionsOpened(), 0L)
            - seen.spec().connections().initial()
            - seen.spec().connections().idle();
    return calls == null || calls.otherConnections() - Math.max(0, own) > 0.05 * requests
        ? null
        : calls.writes();
  }

  /** Adds a capacity search's result to the measurement of the probe that stands for it. */
  public static Measurement withCapacity(
      Measurement reported, Capacity capacity, List<String> problems) {
    List<String> all =
        Stream.concat(reported.problems().stream(), problems.stream()).distinct().toList();
    return reported
        .withLoad(new Load.CapacitySearch())
        .withCapacity(capacity)
        .withProblems(all)
        .withValid(all.isEmpty());
  }

  /** Lists the causes of failed requests, with the commonest first. */
  public static String errors(Tally tally) {
    return tally.errors().entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .map(error -> error.getKey() + " (" + Numbers.count(error.getValue(), "request") + ")")
        .collect(joining(", "));
  }

  static Measurement.Part part(Tally.Part part, @Nullable Responses responses) {
    Histogram histogram = Histograms.decode(part.latency());
    return new Measurement.Part(
        new Counts(part.scheduled(), part.ok(), part.failed(), part.timedOut(), part.unsent()),
        Histograms.latency(histogram),
        stored(histogram),
        responses);
  }

  static @Nullable Double micros(String encoded, double percentile) {
    Histogram histogram = Histograms.decode(encoded);
    return histogram.getTotalCount() == 0 ? null : histogram.getValueAtPercentile(percentile) / 1e3;
  }

  /**
   * Returns null at rest. A closed loop of brief requests is counted over the whole span, which is
   * exact because no request is in flight at its ends.
   */
  private static @Nullable Double throughput(
      MeasurementContext context, Observation seen, double ceiling) {
    Tally.Span span = seen.tally().span();
    LoadSpec.Pace pace = seen.spec().pace();
    if (pace.load().isRest()) {
      return null;
    }
    return Math.min(
        ceiling,
        pace.closed() && context.brief() && span.lost() == 0
            ? span.ok() * 1e9 / span.nanos()
            : seen.tally().progress() * 1e9 / seen.spec().timing().durationNanos());
  }

  private static Measurement.Harness harness(MeasurementContext context, Observation seen) {
    Tally tally = seen.tally();
    Backend.Account backend = seen.backend();
    return new Measurement.Harness(
        micros(tally.sendLag(), 50),
        micros(tally.sendLag(), 99),
        micros(tally.sendLag(), 100),
        backend == null ? null : micros(backend.lateness(), 50),
        backend == null ? null : micros(backend.lateness(), 99),
        CautionCheck.busyPct(seen),
        context.stepCostRatio(),
        tally.connections(),
        tally.connectionsOpened(),
        tally.addresses().isEmpty() ? null : tally.addresses().size(),
        tally.span().resent(),
        backend == null ? null : backend.errors());
  }

  private static @Nullable Responses stored(Tally.Responses seen) {
    return seen.statuses().isEmpty()
        ? null
        : new Responses(
            new TreeMap<>(seen.statuses()), seen.totalBytes(), seen.leastBytes(), seen.mostBytes());
  }

  private static @Nullable String stored(Histogram histogram) {
    return histogram.getTotalCount() == 0 ? null : Histograms.encode(histogram);
  }

  private static @Nullable Double scaled(@Nullable Long value, double divisor) {
    return value == null ? null : value / divisor;
  }
}

package cbench.harness.trial;

import static java.util.stream.Collectors.joining;

import cbench.harness.backend.Backend;
import cbench.harness.host.Usage;
import cbench.harness.load.Drive;
import cbench.harness.load.Recorder;
import cbench.harness.load.Tally;
import cbench.harness.work.Mix;
import cbench.reports.Histograms;
import cbench.reports.data.Capacity;
import cbench.reports.data.Load;
import cbench.reports.data.Measurement;
import cbench.reports.data.Measurement.Counts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Turns what was observed into a measurement. */
public final class Assessment {
  private Assessment() {}

  public static Measurement of(Setting setting, Observation seen) {
    Tally tally = seen.tally();
    Mix mix = seen.drive().target().mix();
    var parts = new LinkedHashMap<String, Measurement.Part>();
    Counts all = Counts.NONE;
    Histogram latency = Recorder.histogram();
    for (int kind = 0; kind < tally.kinds().size(); kind++) {
      Measurement.Part part = part(tally.kinds().get(kind));
      if (mix != null) {
        parts.put(mix.kinds().get(kind).name(), part);
      }
      all = all.plus(part.requests());
      latency.add(Histograms.decode(tally.kinds().get(kind).latency()));
    }
    Usage usage = seen.usage();
    Measurement.Cpu cpu = usage == null ? null : Shares.of(setting, seen, usage);
    List<Measurement.Moment> timeline = Timeline.of(seen);
    List<String> problems = Validity.problems(setting, seen, cpu);
    JobAccount jobs = seen.jobs();
    Long requests = Effort.requests(seen);
    return new Measurement(
        setting.contender(),
        setting.round(),
        setting.attempt(),
        setting.variables(),
        setting.options(),
        setting.driver(),
        setting.load(),
        setting.cores(),
        seen.drive().timing().durationNanos() / 1e9,
        problems.isEmpty(),
        problems,
        Cautions.of(setting, seen, cpu, timeline),
        all,
        throughput(setting, seen),
        Histograms.latency(latency),
        stored(latency),
        parts,
        Theory.limit(setting, seen),
        cpu,
        usage == null ? null : scaled(usage.pssBytes(), 1e6),
        usage == null ? null : usage.threads(),
        usage == null || requests == null ? null : scaled(usage.switches(), (double) requests),
        usage == null ? null : scaled(usage.collectorNanos(), 1e6),
        jobs == null || jobs.done() == 0
            ? null
            : new Measurement.Jobs(jobs.p50Us() / 1e3, jobs.p99Us() / 1e3, jobs.backlog()),
        harness(setting, seen),
        timeline,
        Courses.of(seen),
        null);
  }

  /** The measurement that stands for a search: one probe's, with what the search found. */
  public static Measurement withCapacity(
      Measurement reported, Capacity capacity, List<String> problems) {
    List<String> all =
        Stream.concat(reported.problems().stream(), problems.stream()).distinct().toList();
    return new Measurement(
        reported.contender(),
        reported.round(),
        reported.attempt(),
        reported.variables(),
        reported.options(),
        reported.driver(),
        Load.CAPACITY,
        reported.serverCores(),
        reported.durationS(),
        all.isEmpty(),
        all,
        reported.cautions(),
        reported.requests(),
        reported.throughputRps(),
        reported.latencyMs(),
        reported.histogram(),
        reported.byRequest(),
        reported.limit(),
        reported.cpu(),
        reported.memoryMb(),
        reported.threads(),
        reported.contextSwitchesPerRequest(),
        reported.gcMs(),
        reported.jobs(),
        reported.harness(),
        reported.timeline(),
        reported.course(),
        capacity);
  }

  /** Why requests failed, commonest first. */
  public static String errors(Tally tally) {
    return tally.errors().entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .map(error -> error.getValue() + " x " + error.getKey())
        .collect(joining(", "));
  }

  static Measurement.Part part(Tally.Part part) {
    Histogram histogram = Histograms.decode(part.latency());
    return new Measurement.Part(
        new Counts(part.scheduled(), part.ok(), part.failed(), part.timedOut(), part.unsent()),
        Histograms.latency(histogram),
        stored(histogram));
  }

  static @Nullable Double micros(String encoded, double percentile) {
    Histogram histogram = Histograms.decode(encoded);
    return histogram.getTotalCount() == 0 ? null : histogram.getValueAtPercentile(percentile) / 1e3;
  }

  /** Answers come in waves, so counting those in a window would be off by up to one wave. */
  private static @Nullable Double throughput(Setting setting, Observation seen) {
    Tally tally = seen.tally();
    Drive.Pace pace = seen.drive().pace();
    double seconds = seen.drive().timing().durationNanos() / 1e9;
    if (!pace.closed()) {
      return pace.rate() == 0 && pace.phases().isEmpty() ? null : tally.completions() / seconds;
    }
    return setting.brief() && tally.span().ok() > 0 && tally.span().lost() == 0
        ? tally.span().ok() * 1e9 / tally.span().nanos()
        : tally.progress() / seconds;
  }

  private static Measurement.Harness harness(Setting setting, Observation seen) {
    Tally tally = seen.tally();
    Backend.Account backend = seen.backend();
    return new Measurement.Harness(
        micros(tally.sendLag(), 50),
        micros(tally.sendLag(), 99),
        micros(tally.sendLag(), 100),
        backend == null ? null : micros(backend.lateness(), 50),
        backend == null ? null : micros(backend.lateness(), 99),
        Cautions.busyPct(seen),
        setting.stepCostRatio(),
        tally.connections());
  }

  private static @Nullable String stored(Histogram histogram) {
    return histogram.getTotalCount() == 0 ? null : Histograms.encode(histogram);
  }

  private static @Nullable Double scaled(@Nullable Long value, double divisor) {
    return value == null ? null : value / divisor;
  }
}

package cbench.reports.analysis;

import cbench.results.Capacity;
import cbench.results.Course;
import cbench.results.Limit;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Measurement.Caution;
import cbench.results.Measurement.Counts;
import cbench.results.Measurement.Cpu;
import cbench.results.Measurement.Harness;
import cbench.results.Measurement.Jobs;
import cbench.results.Measurement.Moment;
import cbench.results.Measurement.Part;
import cbench.results.Responses;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** A made-up measurement under construction. */
public final class Draft {
  final String contender;
  public final int round;
  public final Load load;
  int attempt = 1;
  public Map<String, String> variables = Map.of();
  String driver = "cbench";
  public Integer serverCores = 1;
  public List<String> problems = List.of();
  public List<Caution> cautions = List.of();
  public Double throughput;
  public Limit limit;
  public Cpu cpu;
  public Double memory;
  Integer threads;
  Double switches;
  public Double gc;
  public Measurement.Services services;
  public final Map<Metric, Double> counters = new HashMap<>();
  public Jobs jobs;
  public Course course;
  public Capacity capacity;
  double seconds = 5;
  Long injectedErrors;
  public Map<String, String> options = Map.of();
  public List<Moment> timeline = List.of();
  private final Map<String, Histogram> histograms = new LinkedHashMap<>();
  private final Map<String, Double> totalMs = new LinkedHashMap<>();
  private final Map<String, Counts> counts = new LinkedHashMap<>();

  private final Map<String, Responses> responses = new LinkedHashMap<>();

  public Draft(String contender, int round, Load load) {
    this.contender = contender;
    this.round = round;
    this.load = load;
  }

  public Draft with(Consumer<Draft> change) {
    change.accept(this);
    return this;
  }

  public Draft ok(String kind, long count, double ms) {
    return add(kind, new Counts(count, count, 0, 0, 0), ms);
  }

  public Draft ok(long count, double ms) {
    return ok("page", count, ms);
  }

  /** Adds responses of one status and size, which are correct if the status is below 400. */
  public Draft responded(String kind, long count, double ms, int status, long bytes) {
    responses.merge(
        kind, new Responses(Map.of(status, count), count * bytes, bytes, bytes), Responses::plus);
    return status < 400 ? ok(kind, count, ms) : add(kind, new Counts(count, 0, count, 0, 0), 0);
  }

  public Draft failed(long count) {
    return add("page", new Counts(count, 0, count, 0, 0), 0);
  }

  public Draft timedOut(long count, double ms) {
    return add("page", new Counts(count, 0, 0, count, 0), ms);
  }

  public Draft unsent(long count, double ms) {
    return add("page", new Counts(count, 0, 0, 0, count), ms);
  }

  public Draft harnessBound() {
    cautions =
        List.of(new Caution(Caution.Kind.HARNESS_BOUND, "the generator was busy 98% of the time"));
    return this;
  }

  public Measurement build() {
    var parts = new LinkedHashMap<String, Part>();
    histograms.keySet().forEach(kind -> parts.put(kind, part(List.of(kind))));
    Part total =
        parts.size() == 1 ? parts.firstEntry().getValue() : part(List.copyOf(parts.keySet()));
    var figures = new LinkedHashMap<String, Object>();
    figures.put(Metric.MEMORY.key(), memory);
    figures.put(Metric.THREADS.key(), threads);
    figures.put(Metric.SWITCHES.key(), switches);
    figures.put(Metric.GC.key(), gc);
    counters.forEach((metric, value) -> figures.put(metric.key(), value));
    return new Measurement(
        contender,
        round,
        attempt,
        variables,
        options,
        driver,
        load,
        serverCores,
        seconds,
        problems.isEmpty(),
        problems,
        cautions,
        total.requests(),
        throughput,
        total.latencyMs(),
        total.histogram(),
        total.responses(),
        null,
        null,
        parts,
        limit,
        cpu,
        services,
        figures,
        jobs,
        new Harness(3.1, 18.0, 240.0, 4.2, 21.0, 12.5, 1.002, 64, 64L, 1, 0L, injectedErrors),
        timeline,
        course,
        capacity);
  }

  private Draft add(String kind, Counts more, double ms) {
    counts.merge(kind, more, Counts::plus);
    totalMs.merge(kind, ms * more.timed(), Double::sum);
    Histogram histogram = histograms.computeIfAbsent(kind, _ -> new Histogram(3));
    if (more.timed() > 0) {
      histogram.recordValueWithCount(Math.round(ms * 1e6), more.timed());
    }
    return this;
  }

  /** Sums some kinds of request. The mean is kept apart, because a histogram is slow to give it. */
  private Part part(List<String> kinds) {
    Counts sum = kinds.stream().map(counts::get).reduce(Counts.NONE, Counts::plus);
    Responses answers =
        kinds.stream()
            .map(responses::get)
            .filter(Objects::nonNull)
            .reduce(Responses::plus)
            .orElse(null);
    if (sum.timed() == 0) {
      return new Part(sum, null, null, answers);
    }
    Histogram all = kinds.size() == 1 ? histograms.get(kinds.getFirst()) : new Histogram(3);
    if (kinds.size() > 1) {
      kinds.stream().map(histograms::get).forEach(all::add);
    }
    double meanMs = kinds.stream().mapToDouble(totalMs::get).sum() / sum.timed();
    return new Part(sum, Histograms.latency(all, meanMs), Histograms.encode(all), answers);
  }

  /** Returns a limit as built-in models give it, where an option is named for what it counts. */
  public static Limit limit(double rps, String bottleneck, Double cpuRps) {
    Limit.Kind kind =
        switch (bottleneck) {
          case "CPU" -> Limit.Kind.CPU;
          case "users", "client connections" -> Limit.Kind.LOAD;
          case "the lock", "backend connections" -> Limit.Kind.SHARED;
          default -> Limit.Kind.MODEL;
        };
    return new Limit(
        rps, bottleneck, cpuRps, null, kind, kind == Limit.Kind.MODEL ? bottleneck : null);
  }
}

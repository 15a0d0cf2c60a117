package cbench.reports.analysis;

import static java.util.Objects.requireNonNull;

import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.results.Limit;
import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.Measurement.Part;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The valid measurements of one contender at one point: at least one, and one per round. */
public final class Cell {
  public static final String NOT_RECOVERED = "not recovered";

  private final List<Measurement> rounds;
  private final LoadPoint point;
  private final @Nullable Flaw flaw;
  private final Map<Optional<String>, PooledRequests> pooled = new HashMap<>();
  private final Map<SampleKey, Sample> samples = new HashMap<>();

  private record SampleKey(Metric metric, @Nullable String request) {}

  public Cell(List<Measurement> rounds, @Nullable Flaw flaw) {
    this.flaw = flaw;
    this.rounds = rounds.stream().sorted(Comparator.comparingInt(Measurement::round)).toList();
    this.point = LoadPoint.of(rounds.getFirst());
  }

  /** Lists the cells' contenders, as in "a, b and c". */
  public static String names(List<Cell> cells) {
    return English.list(cells.stream().map(Cell::contender).distinct().toList());
  }

  public static List<Cell> where(List<Cell> cells, Predicate<Cell> test) {
    return cells.stream().filter(test).toList();
  }

  public static Stream<Measurement> roundsOf(List<Cell> cells) {
    return cells.stream().flatMap(cell -> cell.rounds.stream());
  }

  public String contender() {
    return rounds.getFirst().contender();
  }

  public LoadPoint point() {
    return point;
  }

  /** Returns the contender with its load point, as in "reactor with 64 users". */
  public String description() {
    return contender() + " " + point.phrase();
  }

  public List<Measurement> rounds() {
    return rounds;
  }

  /** Returns null for a server whose cores are not known. */
  public @Nullable Integer serverCores() {
    return rounds.getFirst().serverCores();
  }

  public boolean harnessBound() {
    return rounds.stream().anyMatch(Measurement::harnessBound);
  }

  /** Returns the rate in req/s or the number of users, or 0 unless the point is steady. */
  public double load() {
    return point.amount();
  }

  /** Returns the limit in theory over all rounds, or null if theory gives none. */
  public @Nullable MeanLimit limit() {
    List<Limit> limits = rounds.stream().map(Measurement::limit).filter(Objects::nonNull).toList();
    return limits.isEmpty() ? null : new MeanLimit(limits);
  }

  /** Returns a phrase such as "98.9% of the limit set by CPU", if there is a limit. */
  public Optional<String> shareOfLimit() {
    return Optional.ofNullable(has(Metric.SHARE_OF_LIMIT) ? limit() : null)
        .map(
            limit ->
                text(Metric.SHARE_OF_LIMIT, null) + " of the limit set by " + limit.bottleneck());
  }

  /** Whether it falls behind the requests that are due, in at least half of its rounds. */
  public boolean overloaded() {
    return 2 * rounds.stream().filter(Backlog::keepsUp).count() <= rounds.size();
  }

  /** Returns what makes its figures look better than they are, if anything does. */
  public Optional<Flaw> flaw() {
    return Optional.ofNullable(flaw);
  }

  /** Returns a clause that says what kept the server from doing its best in some round. */
  public Optional<String> handicap() {
    return rounds.stream()
        .flatMap(m -> m.handicap().stream())
        .findFirst()
        .map(Measurement.Caution::message);
  }

  /** Returns a sentence, after a space, that gives the {@link #handicap} if there is one. */
  public Optional<String> mayDoBetter() {
    return handicap().map(why -> " But " + contender() + " may do better: " + why + ".");
  }

  /** Whether it answers on enqueue, and does the work later. */
  public boolean answersEarly() {
    return has(Metric.JOB_P50);
  }

  public boolean has(Metric metric) {
    return figure(metric, null) != null;
  }

  /** Returns the counts of all requests, summed over the rounds. */
  public Counts counts() {
    return pooled(null).counts();
  }

  /** Returns how many requests failed for each cause in all rounds, with the commonest first. */
  public Map<String, Long> failureCauses() {
    var counts = new TreeMap<String, Long>();
    rounds.stream()
        .map(Measurement::failureCauses)
        .filter(Objects::nonNull)
        .forEach(causes -> causes.forEach((cause, count) -> counts.merge(cause, count, Long::sum)));
    var sorted = new LinkedHashMap<String, Long>();
    counts.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .forEach(cause -> sorted.put(cause.getKey(), cause.getValue()));
    return sorted;
  }

  /** Pools one kind of request over the rounds. Here and below, null means all kinds. */
  public PooledRequests pooled(@Nullable String request) {
    Stream<Part> parts = rounds.stream().map(m -> m.part(request)).filter(Objects::nonNull);
    return pooled.computeIfAbsent(
        Optional.ofNullable(request), _ -> new PooledRequests(parts.toList()));
  }

  /** Returns what each round proves. It is empty for a percentile with too few requests. */
  public Sample sample(Metric metric, @Nullable String request) {
    return samples.computeIfAbsent(new SampleKey(metric, request), _ -> read(metric, request));
  }

  /** Counts the rounds whose figure is only a lower bound: see {@link RoundReading#openEnded}. */
  public long openRounds(Metric metric) {
    return rounds.stream().filter(m -> RoundReading.openEnded(m, metric)).count();
  }

  /** Whether it is a capacity search in which no round met the target at any rate. */
  public boolean hasNoCapacity() {
    return Objects.equals(figure(Metric.CAPACITY, null), 0.0);
  }

  /** Counts the rounds that never recovered if the metric is the time to recover, or returns 0. */
  public long unrecoveredRounds(Metric metric) {
    return metric == Metric.RECOVERY ? openRounds(metric) : 0;
  }

  /** Whether the harness reached its own limit in a round, or ended a search for the capacity. */
  public boolean harnessGaveOut() {
    return harnessBound() || openRounds(Metric.CAPACITY) > 0;
  }

  private Sample read(Metric metric, @Nullable String request) {
    var readings = new TreeMap<Integer, Interval>();
    if (resolves(metric, request)) {
      for (Measurement m : rounds) {
        Interval reading = RoundReading.of(m, metric, request);
        if (reading != null) {
          readings.put(m.round(), flaw == null ? reading : flaw.weaken(reading, metric));
        }
      }
    }
    return new Sample(readings);
  }

  /** Returns false for a percentile that has fewer than ten requests beyond it in a mean round. */
  public boolean resolves(Metric metric, @Nullable String request) {
    Double percentile = metric.percentile();
    return percentile == null
        || Histograms.resolves(
            (double) pooled(request).counts().timed() / rounds.size(), percentile);
  }

  /** Returns latency from the pooled histograms, any other figure as a mean, or null for none. */
  public @Nullable Double figure(Metric metric, @Nullable String request) {
    if (metric.isLatency()) {
      return pooled(request).latency(metric);
    }
    Sample sample = sample(metric, request);
    return sample.isEmpty() ? null : sample.average().value();
  }

  /** Returns "≥" if the figure is only a lower bound, and otherwise an empty string. */
  public String mark(Metric metric, @Nullable String request) {
    long open = metric.isLatency() ? pooled(request).counts().unanswered() : openRounds(metric);
    return open > 0 ? "≥" : "";
  }

  /** Returns the figure, which must exist, with its mark and unit. */
  public String text(Metric metric, @Nullable String request) {
    return unrecoveredRounds(metric) == rounds.size()
        ? NOT_RECOVERED
        : mark(metric, request) + metric.unit().format(requireNonNull(figure(metric, request)));
  }

  /**
   * Returns the 95% interval from the spread between rounds alone, or null without two rounds. It
   * has no upper end if the figure is only a lower bound.
   */
  public @Nullable Interval spread(Metric metric, @Nullable String request) {
    Sample sample = sample(metric, request).asRead();
    if (sample.size() < 2) {
      return null;
    }
    Interval spread = estimate(metric, sample);
    return openRounds(metric) == 0
        ? spread
        : new Interval(spread.value(), spread.low(), Double.POSITIVE_INFINITY);
  }

  /** Returns the mean with its 95% interval. Times vary by factors, so their mean is geometric. */
  public static Interval estimate(Metric metric, Sample sample) {
    Interval mean = metric.unit() == Unit.MILLISECONDS ? sample.geometricMean() : sample.mean();
    return mean.within(metric.unit().lowest(), metric.unit().highest());
  }
}

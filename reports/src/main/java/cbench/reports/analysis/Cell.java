package cbench.reports.analysis;

import static java.util.Objects.requireNonNull;

import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.results.Limit;
import cbench.results.Measurement;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The valid measurements of one contender at one point: at least one, and one per round. */
public final class Cell {
  public static final String NOT_RECOVERED = "not recovered";

  private final List<Measurement> rounds;
  private final LoadPoint point;
  private final @Nullable Flaw flaw;
  private final Map<Optional<String>, PooledRequests> pooled = new HashMap<>();
  private final Map<Question, Sample> samples = new HashMap<>();

  private record Question(Metric metric, @Nullable String request) {}

  public Cell(List<Measurement> rounds, @Nullable Flaw flaw) {
    this.flaw = flaw;
    this.rounds = rounds.stream().sorted(Comparator.comparingInt(Measurement::round)).toList();
    this.point = LoadPoint.of(rounds.getFirst());
  }

  /** Their contenders: "a, b and c". */
  public static String names(List<Cell> cells) {
    return English.list(cells.stream().map(Cell::contender).distinct().toList());
  }

  public String contender() {
    return rounds.getFirst().contender();
  }

  public LoadPoint point() {
    return point;
  }

  /** "reactor with 64 users". */
  public String place() {
    return contender() + " " + point.phrase();
  }

  public List<Measurement> rounds() {
    return rounds;
  }

  /** Null for a server whose cores are not known. */
  public @Nullable Integer serverCores() {
    return rounds.getFirst().serverCores();
  }

  public boolean harnessBound() {
    return rounds.stream().anyMatch(Measurement::harnessBound);
  }

  /** The rate in req/s or the number of users. It is 0 unless the point is steady. */
  public double load() {
    return point.amount();
  }

  /** The mean limit of the rounds, each of which drew its own work. */
  public @Nullable MeanLimit limit() {
    List<Limit> limits = rounds.stream().map(Measurement::limit).filter(Objects::nonNull).toList();
    return limits.isEmpty() ? null : new MeanLimit(limits);
  }

  /** "98.9% of the limit set by CPU". */
  public Optional<String> shareOfLimit() {
    return Optional.ofNullable(limit())
        .filter(_ -> figure(Metric.SHARE_OF_LIMIT, null) != null)
        .map(
            limit ->
                text(Metric.SHARE_OF_LIMIT, null) + " of the limit set by " + limit.bottleneck());
  }

  /** Whether it falls behind the requests that are due, in at least half of its rounds. */
  public boolean overloaded() {
    return 2 * rounds.stream().filter(Backlog::keepsUp).count() <= rounds.size();
  }

  /** What flatters its figures, if anything does. */
  public Optional<Flaw> flaw() {
    return Optional.ofNullable(flaw);
  }

  /** What kept the server from doing its best in some round, as a clause. */
  public Optional<String> handicap() {
    return rounds.stream()
        .flatMap(m -> m.handicap().stream())
        .findFirst()
        .map(Measurement.Caution::message);
  }

  /** Whether it answers on enqueue, and does the work later. */
  public boolean answersEarly() {
    return figure(Metric.JOB_P50, null) != null;
  }

  public PooledRequests pooled(@Nullable String request) {
    return pooled.computeIfAbsent(
        Optional.ofNullable(request),
        _ ->
            new PooledRequests(
                rounds.stream().map(m -> m.part(request)).filter(Objects::nonNull).toList()));
  }

  /** What each round proves; empty for a percentile that a round has too few requests for. */
  public Sample sample(Metric metric, @Nullable String request) {
    return samples.computeIfAbsent(new Question(metric, request), _ -> read(metric, request));
  }

  /** In how many rounds the figure is only a lower bound: see {@link RoundReading#openEnded}. */
  public long openRounds(Metric metric) {
    return rounds.stream().filter(m -> RoundReading.openEnded(m, metric)).count();
  }

  /** Whether it is a capacity search in which no round met the target at any rate. */
  public boolean hasNoCapacity() {
    return Objects.equals(figure(Metric.CAPACITY, null), 0.0);
  }

  /** Whether no round recovered from its bursts and stalls. */
  public boolean neverRecovered() {
    return openRounds(Metric.RECOVERY) == rounds.size();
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

  /** Whether the average round has ten samples beyond the metric, if it is a percentile. */
  public boolean resolves(Metric metric, @Nullable String request) {
    Double percentile = metric.percentile();
    return percentile == null
        || Histograms.resolves(
            rounds.stream()
                .map(m -> m.part(request))
                .mapToLong(part -> part == null ? 0 : part.requests().timed())
                .average()
                .orElseThrow(),
            percentile);
  }

  /** The figure to show: latency from the pooled histograms, all else the mean of the rounds. */
  public @Nullable Double figure(Metric metric, @Nullable String request) {
    if (metric.isLatency()) {
      return pooled(request).latency(metric);
    }
    Sample sample = sample(metric, request);
    return sample.isEmpty() ? null : sample.average().value();
  }

  /** "≥" before a figure that is open-ended, or includes requests which were still waiting. */
  public String mark(Metric metric, @Nullable String request) {
    long open = metric.isLatency() ? pooled(request).counts().unanswered() : openRounds(metric);
    return open > 0 ? "≥" : "";
  }

  /** The figure with its mark and unit. It must exist. */
  public String text(Metric metric, @Nullable String request) {
    return metric == Metric.RECOVERY && neverRecovered()
        ? NOT_RECOVERED
        : mark(metric, request) + metric.unit().format(requireNonNull(figure(metric, request)));
  }

  /**
   * The 95% interval from the spread between rounds alone, without an upper end for an open-ended
   * figure; null without two rounds.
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

  /** Times vary by factors, so theirs is a geometric mean. */
  public static Interval estimate(Metric metric, Sample sample) {
    Interval mean = metric.unit() == Unit.MILLISECONDS ? sample.geometricMean() : sample.mean();
    return mean.within(metric.unit().lowest(), metric.unit().highest());
  }
}

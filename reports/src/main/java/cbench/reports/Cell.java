package cbench.reports;

import static java.util.Objects.requireNonNull;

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
final class Cell {
  static final String NOT_RECOVERED = "not recovered";

  private final List<Measurement> rounds;
  private final Point point;
  private final @Nullable Flaw flaw;
  private final Map<Optional<String>, Pooled> pooled = new HashMap<>();
  private final Map<Question, Sample> samples = new HashMap<>();

  private record Question(Metric metric, @Nullable String request) {}

  Cell(List<Measurement> rounds, @Nullable Flaw flaw) {
    this.flaw = flaw;
    this.rounds = rounds.stream().sorted(Comparator.comparingInt(Measurement::round)).toList();
    this.point = Point.of(rounds.getFirst());
  }

  /** Their contenders: "a, b and c". */
  static String names(List<Cell> cells) {
    return Words.list(cells.stream().map(Cell::contender).distinct().toList());
  }

  String contender() {
    return rounds.getFirst().contender();
  }

  Point point() {
    return point;
  }

  /** "reactor with 64 users". */
  String place() {
    return contender() + " " + point.phrase();
  }

  List<Measurement> rounds() {
    return rounds;
  }

  /** Null for a server whose cores are not known. */
  @Nullable Integer serverCores() {
    return rounds.getFirst().serverCores();
  }

  boolean harnessBound() {
    return rounds.stream().anyMatch(Measurement::harnessBound);
  }

  /** The rate in req/s or the number of users. It is 0 unless the point is steady. */
  double load() {
    return point.amount();
  }

  /** The mean limit of the rounds, each of which drew its own work. */
  @Nullable Ceiling limit() {
    List<Limit> limits = rounds.stream().map(Measurement::limit).filter(Objects::nonNull).toList();
    return limits.isEmpty() ? null : new Ceiling(limits);
  }

  /** "98.9% of the limit set by CPU". */
  Optional<String> shareOfLimit() {
    return Optional.ofNullable(limit())
        .filter(_ -> figure(Metric.SHARE_OF_LIMIT, null) != null)
        .map(
            limit ->
                text(Metric.SHARE_OF_LIMIT, null) + " of the limit set by " + limit.bottleneck());
  }

  /** Whether it falls behind the requests that are due, in at least half of its rounds. */
  boolean overloaded() {
    return 2 * rounds.stream().filter(Backlog::keepsUp).count() <= rounds.size();
  }

  /** What flatters its figures, if anything does. */
  Optional<Flaw> flaw() {
    return Optional.ofNullable(flaw);
  }

  /** What kept the server from doing its best in some round, as a clause. */
  Optional<String> handicap() {
    return rounds.stream()
        .flatMap(m -> m.handicap().stream())
        .findFirst()
        .map(Measurement.Caution::message);
  }

  /** Whether it answers on enqueue, and does the work later. */
  boolean answersEarly() {
    return figure(Metric.JOB_P50, null) != null;
  }

  Pooled pooled(@Nullable String request) {
    return pooled.computeIfAbsent(
        Optional.ofNullable(request),
        _ ->
            new Pooled(
                rounds.stream().map(m -> m.part(request)).filter(Objects::nonNull).toList()));
  }

  /** What each round proves; empty for a percentile that a round has too few requests for. */
  Sample sample(Metric metric, @Nullable String request) {
    return samples.computeIfAbsent(new Question(metric, request), _ -> read(metric, request));
  }

  /** In how many rounds the figure is only a lower bound: see {@link Readings#openEnded}. */
  long openRounds(Metric metric) {
    return rounds.stream().filter(m -> Readings.openEnded(m, metric)).count();
  }

  /** Whether it is a capacity search in which no round met the target at any rate. */
  boolean hasNoCapacity() {
    return Objects.equals(figure(Metric.CAPACITY, null), 0.0);
  }

  /** Whether no round recovered from its bursts and stalls. */
  boolean neverRecovered() {
    return openRounds(Metric.RECOVERY) == rounds.size();
  }

  private Sample read(Metric metric, @Nullable String request) {
    var readings = new TreeMap<Integer, Interval>();
    if (resolves(metric, request)) {
      for (Measurement m : rounds) {
        Interval reading = Readings.of(m, metric, request);
        if (reading != null) {
          readings.put(m.round(), flaw == null ? reading : flaw.weaken(reading, metric));
        }
      }
    }
    return new Sample(readings);
  }

  /** Whether the average round has ten samples beyond the metric, if it is a percentile. */
  boolean resolves(Metric metric, @Nullable String request) {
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
  @Nullable Double figure(Metric metric, @Nullable String request) {
    if (metric.isLatency()) {
      return pooled(request).latency(metric);
    }
    Sample sample = sample(metric, request);
    return sample.isEmpty() ? null : sample.average().value();
  }

  /** "≥" before a figure that is open-ended, or includes requests which were still waiting. */
  String mark(Metric metric, @Nullable String request) {
    long open = metric.isLatency() ? pooled(request).counts().unanswered() : openRounds(metric);
    return open > 0 ? "≥" : "";
  }

  /** The figure with its mark and unit. It must exist. */
  String text(Metric metric, @Nullable String request) {
    return metric == Metric.RECOVERY && neverRecovered()
        ? NOT_RECOVERED
        : mark(metric, request) + metric.unit().format(requireNonNull(figure(metric, request)));
  }

  /**
   * The 95% interval from the spread between rounds alone, without an upper end for an open-ended
   * figure; null without two rounds.
   */
  @Nullable Interval spread(Metric metric, @Nullable String request) {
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
  static Interval estimate(Metric metric, Sample sample) {
    Interval mean = metric.unit() == Unit.MILLISECONDS ? sample.geometricMean() : sample.mean();
    return mean.within(metric.unit().lowest(), metric.unit().highest());
  }
}

package cbench.harness.schedule.search;

import cbench.results.Capacity;
import cbench.results.LatencyTarget;
import cbench.results.Measurement;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The immutable state of one search. The caller starts each probe on a drained server, with a new
 * seed.
 */
public final class CapacitySearch {
  private static final double LONG_SECONDS = 8;

  /**
   * A long probe grows to this for a {@link Recheck}, or to resolve the percentile at a low rate.
   */
  private static final double MOST_SECONDS = 60;

  private static final double SHORT_SHARE = 0.25;

  /** After this many invalid probes have been repeated, the rest are taken as they are. */
  public static final int MOST_REPEATS = 3;

  /** An open-loop load to measure. */
  public record Probe(double rate, double seconds) {}

  private final PercentileGoal goal;
  private final double scale;
  private final SearchEvidence evidence;

  /** This is null unless the first search has ended on probes that contradict each other. */
  private final @Nullable Recheck recheck;

  private final List<ProbeResult> log;

  private CapacitySearch(
      PercentileGoal goal,
      double scale,
      SearchEvidence evidence,
      @Nullable Recheck recheck,
      List<ProbeResult> log) {
    this.goal = goal;
    this.scale = scale;
    this.evidence = evidence;
    this.recheck =
        recheck == null && ProbeChooser.next(evidence).isEmpty() && evidence.contradicted()
            ? new Recheck(evidence, List.of())
            : recheck;
    this.log = log;
  }

  /**
   * Begins a search.
   *
   * @param saturatedRps the throughput of a closed loop, as a guide; the answer may lie above it
   * @param scale multiplies the length of every probe
   */
  public static CapacitySearch start(LatencyTarget target, double saturatedRps, double scale) {
    var evidence = new SearchEvidence(Math.max(1, saturatedRps), List.of());
    return new CapacitySearch(PercentileGoal.of(target), scale, evidence, null, List.of());
  }

  /** Judges one measurement of an open loop as a search would. */
  public static Capacity.Probe judge(LatencyTarget target, double rate, Measurement m) {
    return ProbeResult.of(new Probe(rate, m.durationS()), true, PercentileGoal.of(target), m)
        .stored();
  }

  /** Returns the next probe, or nothing if the search is over. */
  public Optional<Probe> next() {
    return (recheck == null ? ProbeChooser.next(evidence) : recheck.next())
        .stream().mapToObj(this::probe).findFirst();
  }

  /** Returns the state after the probe that {@link #next} gives has been measured. */
  public CapacitySearch after(Measurement m) {
    ProbeResult result = ProbeResult.of(next().orElseThrow(), confirming(), goal, m);
    if (!m.valid() && log.size() - counted().size() < MOST_REPEATS) {
      return new CapacitySearch(goal, scale, evidence, recheck, append(log, result.repeated()));
    }
    return recheck == null
        ? new CapacitySearch(goal, scale, evidence.with(result), null, append(log, result))
        : new CapacitySearch(goal, scale, evidence, recheck.with(result), append(log, result));
  }

  public Capacity result() {
    boolean bound = confirmed().filter(ProbeResult::harnessBound).isPresent();
    return new Capacity(
        confirmed().map(ProbeResult::rate).orElse(0.0),
        (recheck == null ? evidence.missed() : recheck.missed())
            .filter(r -> !bound && !r.harnessBound())
            .map(ProbeResult::rate)
            .orElse(null),
        log.stream().map(ProbeResult::stored).toList());
  }

  /**
   * Returns the index of the probe that confirmed the result, or else of the lowest that missed.
   */
  public int reported() {
    return log.indexOf(
        confirmed()
            .or(
                () ->
                    counted().stream()
                        .min(
                            Comparator.comparing(ProbeResult::met)
                                .thenComparingDouble(ProbeResult::rate)))
            .orElseThrow());
  }

  private Optional<ProbeResult> confirmed() {
    return recheck == null ? evidence.confirmed() : recheck.confirmed();
  }

  private List<ProbeResult> counted() {
    return recheck == null
        ? evidence.probes()
        : Stream.concat(evidence.probes().stream(), recheck.probes().stream()).toList();
  }

  private boolean confirming() {
    return evidence.probes().size() >= ProbeChooser.SHORT_PROBES;
  }

  private Probe probe(double rate) {
    if (recheck != null) {
      return new Probe(rate, scale * MOST_SECONDS);
    }
    double seconds = Math.clamp(Math.ceil(goal.requests() / rate), LONG_SECONDS, MOST_SECONDS);
    return new Probe(rate, scale * seconds * (confirming() ? 1 : SHORT_SHARE));
  }

  private static <T> List<T> append(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}

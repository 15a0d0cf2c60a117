package cbench.harness.schedule.search;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The probes so far, and what they say about the capacity. */
record SearchEvidence(double saturatedRps, List<ProbeResult> probes) {
  /** The queueing formula is given at least this headroom, as a share of the rate. */
  private static final double LEAST_HEADROOM = 0.05;

  /** Chance alone does not put a latency this many times over a target that a higher rate meets. */
  private static final double FAR = 3;

  SearchEvidence with(ProbeResult result) {
    return new SearchEvidence(
        saturatedRps, Stream.concat(probes.stream(), Stream.of(result)).toList());
  }

  long confirmations() {
    return probes.stream().filter(ProbeResult::confirming).count();
  }

  /** Returns the highest rate that met the target in a long probe. */
  Optional<ProbeResult> confirmed() {
    return probes.stream()
        .filter(r -> r.confirming() && r.met())
        .max(Comparator.comparingDouble(ProbeResult::rate));
  }

  /** Returns the lowest rate above the confirmed one that missed in a long probe, or by far. */
  Optional<ProbeResult> refuted() {
    return lowestMiss(probes.stream().filter(r -> r.confirming() || r.clear()));
  }

  /** Returns the lowest rate above the confirmed one that missed in any probe. */
  Optional<ProbeResult> missed() {
    return lowestMiss(probes.stream());
  }

  /**
   * Whether the confirmed rate may have been lucky. That is so if the server paused in another
   * probe, which it might do at any rate, or if it missed the target by far at a rate that is no
   * higher.
   */
  boolean contradicted() {
    return confirmed()
        .filter(
            met ->
                probes.stream()
                    .anyMatch(r -> r.paused() || (r.rate() <= met.rate() && r.ratio() > FAR)))
        .isPresent();
  }

  /** Returns the highest rate that met the target in any probe, or 0 if none did. */
  double highestMet() {
    return probes.stream().filter(ProbeResult::met).mapToDouble(ProbeResult::rate).max().orElse(0);
  }

  /**
   * Estimates the capacity. Probes that met or missed by far give a range. Each other probe in that
   * range gives an estimate, and those are averaged by their length and their nearness to the
   * target.
   */
  double estimate() {
    double high =
        lowestMiss(probes.stream().filter(ProbeResult::clear))
            .map(ProbeResult::rate)
            .orElse(Double.POSITIVE_INFINITY);
    double low =
        probes.stream()
            .filter(r -> r.clear() && r.met() && r.rate() < high)
            .mapToDouble(ProbeResult::rate)
            .max()
            .orElse(0);
    double sum = 0;
    double weights = 0;
    for (ProbeResult result : probes) {
      if (!result.clear() && result.rate() > low && result.rate() < high) {
        double distance = Math.log(result.ratio());
        double weight = result.probe().seconds() / (1 + distance * distance);
        sum += weight * extrapolated(result);
        weights += weight;
      }
    }
    double middle = (low + Math.min(high, Math.max(1.05 * saturatedRps, 1.1 * low))) / 2;
    double pooled = sum / weights;
    return pooled > low && pooled < high ? pooled : middle;
  }

  /** In a queue, latency is close to inversely proportional to the headroom that is left. */
  private double extrapolated(ProbeResult result) {
    double headroom = Math.max(saturatedRps - result.rate(), LEAST_HEADROOM * result.rate());
    return Math.max(result.rate() / 2, result.rate() + headroom * (1 - result.ratio()));
  }

  private Optional<ProbeResult> lowestMiss(Stream<ProbeResult> among) {
    double above = confirmed().map(ProbeResult::rate).orElse(0.0);
    return among
        .filter(r -> !r.met() && r.rate() > above)
        .min(Comparator.comparingDouble(ProbeResult::rate));
  }
}

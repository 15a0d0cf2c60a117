package cbench.harness.schedule.search;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the probes so far say of where the capacity lies. */
record SearchEvidence(double saturatedRps, List<ProbeResult> readings) {
  /** The least headroom that the queueing formula is given, as a share of the rate. */
  private static final double LEAST_HEADROOM = 0.05;

  /** Chance alone does not put a latency this many times over a target that a higher rate meets. */
  private static final double FAR = 3;

  SearchEvidence with(ProbeResult reading) {
    return new SearchEvidence(
        saturatedRps, Stream.concat(readings.stream(), Stream.of(reading)).toList());
  }

  long confirmations() {
    return readings.stream().filter(ProbeResult::confirming).count();
  }

  /** The highest rate that met the target in a long probe. */
  Optional<ProbeResult> confirmed() {
    return readings.stream()
        .filter(r -> r.confirming() && r.met())
        .max(Comparator.comparingDouble(ProbeResult::rate));
  }

  /** The lowest rate above the confirmed one that missed, in a long probe or plainly. */
  Optional<ProbeResult> refuted() {
    return lowestMiss(readings.stream().filter(r -> r.confirming() || r.plain()));
  }

  /** The same, of any probe. */
  Optional<ProbeResult> missed() {
    return lowestMiss(readings.stream());
  }

  /**
   * Whether the confirmed rate may have been lucky: the server paused in another probe, which it
   * might do at any rate, or it missed the target by far at a rate no higher.
   */
  boolean contradicted() {
    return confirmed()
        .filter(
            met ->
                readings.stream()
                    .anyMatch(r -> r.paused() || (r.rate() <= met.rate() && r.ratio() > FAR)))
        .isPresent();
  }

  /** The highest rate that met the target in any probe; 0 if none did. */
  double highestMet() {
    return readings.stream()
        .filter(ProbeResult::met)
        .mapToDouble(ProbeResult::rate)
        .max()
        .orElse(0);
  }

  /**
   * Plain readings bracket the capacity. Within the bracket, each of the others gives an estimate,
   * and they are averaged by their length and their nearness to the target.
   */
  double estimate() {
    double high =
        lowestMiss(readings.stream().filter(ProbeResult::plain))
            .map(ProbeResult::rate)
            .orElse(Double.POSITIVE_INFINITY);
    double low =
        readings.stream()
            .filter(r -> r.plain() && r.met() && r.rate() < high)
            .mapToDouble(ProbeResult::rate)
            .max()
            .orElse(0);
    double sum = 0;
    double weights = 0;
    for (ProbeResult reading : readings) {
      if (!reading.plain() && reading.rate() > low && reading.rate() < high) {
        double distance = Math.log(reading.ratio());
        double weight = reading.probe().seconds() / (1 + distance * distance);
        sum += weight * extrapolated(reading);
        weights += weight;
      }
    }
    double middle = (low + Math.min(high, Math.max(1.05 * saturatedRps, 1.1 * low))) / 2;
    double pooled = sum / weights;
    return pooled > low && pooled < high ? pooled : middle;
  }

  /** In a queue, latency is close to inversely proportional to the headroom that is left. */
  private double extrapolated(ProbeResult reading) {
    double headroom = Math.max(saturatedRps - reading.rate(), LEAST_HEADROOM * reading.rate());
    return Math.max(reading.rate() / 2, reading.rate() + headroom * (1 - reading.ratio()));
  }

  private Optional<ProbeResult> lowestMiss(Stream<ProbeResult> among) {
    double above = confirmed().map(ProbeResult::rate).orElse(0.0);
    return among
        .filter(r -> !r.met() && r.rate() > above)
        .min(Comparator.comparingDouble(ProbeResult::rate));
  }
}

package cbench.harness.schedule.search;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The end of a search whose probes contradict each other. Only probes of the greatest length count
 * here, as those are long enough to meet a periodic pause as often as users would.
 *
 * @param before the probes that contradict each other
 */
record Recheck(SearchEvidence before, List<ProbeResult> readings) {
  private static final int MOST_PROBES = 5;

  /** After this many probes have missed, and none has met, the lowest rate is tried. */
  private static final int MOST_MISSES = 3;

  Recheck with(ProbeResult reading) {
    return new Recheck(before, Stream.concat(readings.stream(), Stream.of(reading)).toList());
  }

  Optional<ProbeResult> confirmed() {
    return readings.stream()
        .filter(ProbeResult::met)
        .max(Comparator.comparingDouble(ProbeResult::rate));
  }

  /** The lowest rate above the confirmed one that missed, other than by one pause's bad luck. */
  Optional<ProbeResult> missed() {
    double above = confirmed().map(ProbeResult::rate).orElse(0.0);
    return Stream.concat(
            readings.stream(),
            before.readings().stream()
                .filter(r -> !r.paused() && r.rate() > before.confirmed().orElseThrow().rate()))
        .filter(r -> !r.met() && r.rate() > above)
        .min(Comparator.comparingDouble(ProbeResult::rate));
  }

  /** The next rate to try; empty when the search is over. */
  OptionalDouble next() {
    if (readings.isEmpty()) {
      return OptionalDouble.of(before.confirmed().orElseThrow().rate());
    }
    ProbeResult met = confirmed().orElse(null);
    if (met == null) {
      ProbeResult last = readings.getLast();
      double lowest = ProbeChooser.lowestRate(before);
      double lower =
          readings.size() < MOST_MISSES ? last.rate() / Math.clamp(last.ratio(), 1.1, 2) : 0;
      return last.rate() <= lowest
          ? OptionalDouble.empty()
          : OptionalDouble.of(Math.max(lowest, lower));
    }
    double near = ProbeChooser.NEAR_ENOUGH * met.rate();
    Double high = missed().map(ProbeResult::rate).orElse(null);
    if (met.harnessBound() || readings.size() >= MOST_PROBES || (high != null && high <= near)) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        high == null ? Math.max(near, before.saturatedRps()) : (met.rate() + high) / 2);
  }
}

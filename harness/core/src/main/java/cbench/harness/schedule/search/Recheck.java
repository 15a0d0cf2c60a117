package cbench.harness.schedule.search;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The second part of a search whose probes contradict each other. It uses only the longest probes,
 * which meet a periodic pause as often as users would.
 *
 * @param before the probes that contradict each other
 */
record Recheck(SearchEvidence before, List<ProbeResult> probes) {
  private static final int MOST_PROBES = 5;

  /** After this many probes have missed, and none has met, the lowest rate is tried. */
  private static final int MOST_MISSES = 3;

  Recheck with(ProbeResult result) {
    return new Recheck(before, Stream.concat(probes.stream(), Stream.of(result)).toList());
  }

  Optional<ProbeResult> confirmed() {
    return probes.stream()
        .filter(ProbeResult::met)
        .max(Comparator.comparingDouble(ProbeResult::rate));
  }

  /**
   * Returns the lowest rate above the confirmed one that missed, and not just because of a pause.
   */
  Optional<ProbeResult> missed() {
    double above = confirmed().map(ProbeResult::rate).orElse(0.0);
    return Stream.concat(
            probes.stream(),
            before.probes().stream()
                .filter(r -> !r.paused() && r.rate() > before.confirmed().orElseThrow().rate()))
        .filter(r -> !r.met() && r.rate() > above)
        .min(Comparator.comparingDouble(ProbeResult::rate));
  }

  /** Returns the next rate, or nothing if the search is over. */
  OptionalDouble next() {
    if (probes.isEmpty()) {
      return OptionalDouble.of(before.confirmed().orElseThrow().rate());
    }
    ProbeResult met = confirmed().orElse(null);
    if (met == null) {
      ProbeResult last = probes.getLast();
      double lowest = ProbeChooser.lowestRate(before);
      double lower =
          probes.size() < MOST_MISSES ? last.rate() / Math.clamp(last.ratio(), 1.1, 2) : 0;
      return last.rate() <= lowest
          ? OptionalDouble.empty()
          : OptionalDouble.of(Math.max(lowest, lower));
    }
    double near = ProbeChooser.NEAR_ENOUGH * met.rate();
    Double high = missed().map(ProbeResult::rate).orElse(null);
    if (met.harnessBound() || probes.size() >= MOST_PROBES || (high != null && high <= near)) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        high == null ? Math.max(near, before.saturatedRps()) : (met.rate() + high) / 2);
  }
}

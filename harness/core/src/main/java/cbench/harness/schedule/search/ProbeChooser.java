package cbench.harness.schedule.search;

import java.util.Optional;
import java.util.OptionalDouble;

/** Chooses the rate of the next probe: some short ones to find the capacity, then long ones. */
final class ProbeChooser {
  static final int SHORT_PROBES = 4;
  static final int MOST_LONG_PROBES = 8;

  /** After this many long probes have missed, and none has met, the lowest rate is tried. */
  private static final int MOST_MISSES = 5;

  private static final double FIRST_SHARE = 0.7;

  /** A target that is missed at this share of the saturated rate counts as out of reach. */
  private static final double LOWEST_SHARE = 0.03;

  /** Long probes differ by at least this share. It trebles with each, up to a factor of two. */
  private static final double STEP = 0.03;

  /** A confirmed rate is the answer once one at most this much higher is refuted. */
  static final double NEAR_ENOUGH = 1.15;

  private ProbeChooser() {}

  /** Returns the next rate, or nothing if the search is over. */
  static OptionalDouble next(SearchEvidence evidence) {
    double lowest = lowestRate(evidence);
    if (evidence.confirmed().isEmpty()
        && evidence.refuted().filter(r -> r.rate() <= lowest).isPresent()) {
      return OptionalDouble.empty();
    }
    if (evidence.probes().size() < SHORT_PROBES) {
      return OptionalDouble.of(Math.max(lowest, exploring(evidence)));
    }
    return settled(evidence)
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.max(lowest, confirming(evidence)));
  }

  static double lowestRate(SearchEvidence evidence) {
    return LOWEST_SHARE * evidence.saturatedRps();
  }

  /** Takes large steps until one probe has met the target and one has missed it. */
  private static double exploring(SearchEvidence evidence) {
    double saturated = evidence.saturatedRps();
    if (evidence.probes().isEmpty()) {
      return FIRST_SHARE * saturated;
    }
    double met = evidence.highestMet();
    Optional<ProbeResult> missed = evidence.missed();
    if (missed.isEmpty()) {
      return Math.max(evidence.estimate(), Math.max((met + saturated) / 2, 1.07 * met));
    }
    if (met == 0) {
      boolean hopeless = evidence.probes().size() > 1 && missed.get().clear();
      return Math.min(evidence.estimate(), missed.get().rate() * (hopeless ? 0.25 : 0.85));
    }
    return evidence.estimate();
  }

  private static boolean settled(SearchEvidence evidence) {
    if (evidence.confirmations() >= MOST_LONG_PROBES) {
      return true;
    }
    Optional<ProbeResult> confirmed = evidence.confirmed();
    if (confirmed.isEmpty()) {
      return false;
    }
    double near = NEAR_ENOUGH * confirmed.get().rate();
    return confirmed.get().harnessBound()
        || (evidence.confirmations() > 1
            && evidence.refuted().filter(r -> r.rate() <= near).isPresent());
  }

  private static double confirming(SearchEvidence evidence) {
    long taken = evidence.confirmations();
    double estimate = evidence.estimate();
    if (taken == 0) {
      return estimate;
    }
    double step = Math.min(2, 1 + STEP * Math.pow(3, taken - 1.0));
    double high = evidence.refuted().map(ProbeResult::rate).orElse(Double.POSITIVE_INFINITY);
    Optional<ProbeResult> confirmed = evidence.confirmed();
    if (confirmed.isEmpty()) {
      return taken == MOST_MISSES ? 0 : Math.min(estimate, high / step);
    }
    double low = confirmed.get().rate();
    return Math.min(Math.max(estimate, low * step), (low + high) / 2);
  }
}

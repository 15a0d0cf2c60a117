package cbench.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one search for the highest rate found. The other figures of its measurement are those of the
 * probe that confirmed it.
 *
 * @param rps the highest rate that met the target in a long probe; 0 if none did
 * @param missedRps the lowest rate above that which missed it; null if the harness gave out first
 * @param probes in the order taken
 */
public record Capacity(double rps, @Nullable Double missedRps, List<Probe> probes) {
  /**
   * One open-loop rate that was tried.
   *
   * @param latencyMs at the target's percentile
   * @param missed why it did not meet the target; null if it did
   */
  public record Probe(
      double rate, double seconds, @Nullable Double latencyMs, @Nullable String missed) {}
}

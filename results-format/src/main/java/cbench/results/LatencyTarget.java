package cbench.results;

import org.jspecify.annotations.Nullable;

/**
 * The latency that a rate must meet to count towards a server's capacity.
 *
 * @param metric the key of a percentile of latency
 * @param wantedRps a rate for which to size the servers
 */
public record LatencyTarget(String metric, double atMostMs, @Nullable Double wantedRps) {}

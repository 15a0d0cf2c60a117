package cbench.harness.simulation;

import cbench.api.Overhead;

/**
 * What a request takes beside its steps.
 *
 * @param requestNanos CPU time for each request, as are the next two for each call and for each
 *     byte of a response
 * @param wakeNanos further CPU time for a request or a call that finds a core idle
 * @param roundTripNanos the time outside the server in an exchange with a client or a backend
 */
public record Costs(
    long requestNanos, long callNanos, double byteNanos, long wakeNanos, long roundTripNanos) {
  public static final Costs NONE = new Costs(0, 0, 0, 0, 0);

  /** {@code ci/benchmark overheads} measures these two over loopback. */
  private static final double BYTE_NANOS = 0.33;

  private static final long ROUND_TRIP_NANOS = 8_000;

  public static Costs of(Overhead overhead) {
    return new Costs(
        Math.round(overhead.requestMicros() * 1e3),
        Math.round(overhead.callMicros() * 1e3),
        BYTE_NANOS,
        Math.round(overhead.wakeMicros() * 1e3),
        ROUND_TRIP_NANOS);
  }
}

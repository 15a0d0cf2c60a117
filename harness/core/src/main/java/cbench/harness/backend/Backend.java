package cbench.harness.backend;

import cbench.results.metrics.Histograms;
import cbench.scenarios.BackendSpec;
import java.util.List;
import org.HdrHistogram.Histogram;

/** The role that hosts the backend. */
public interface Backend {

  /**
   * What the backend did.
   *
   * @param errors how many of the calls it answered with an error, as the scenario asked
   * @param refusals how many of the calls found no connection of a pool in time
   * @param stuckNanos for each backend, how long requests have waited for its pool without any
   *     getting or giving back a connection; 0 if some backend is still serving a call, which may
   *     end that
   * @param lateness a histogram of the nanoseconds by which its replies missed their time
   * @param busyPct the share of time for which its loop had work
   */
  record Account(
      long calls,
      long errors,
      long refusals,
      List<Long> stuckNanos,
      String lateness,
      double busyPct) {
    public static Account of(
        List<SimulatedBackend> all, long calls, Histogram lateness, double busyPct, long now) {
      boolean serving = all.stream().anyMatch(SimulatedBackend::serving);
      return new Account(
          calls,
          all.stream().mapToLong(SimulatedBackend::errors).sum(),
          all.stream().mapToLong(SimulatedBackend::refusals).sum(),
          all.stream().map(backend -> serving ? 0 : backend.poolStuckNanos(now)).toList(),
          Histograms.encode(lateness),
          busyPct);
    }
  }

  /** Replaces the backends, and returns the port of {@code address} on which they all listen. */
  int open(String address, List<BackendSpec> backends);

  /**
   * Starts a new account, which leaves out the lateness of the first {@code settleNanos}. Stalls
   * are timed from then on. They, the pools and the timeouts apply only if the load is {@code
   * measured}.
   */
  void begin(long settleNanos, boolean measured);

  Account account();
}

package cbench.harness.backend;

import org.jspecify.annotations.Nullable;

/** The role that hosts the backend. */
public interface Backend {

  /**
   * What the backend did.
   *
   * @param lateness a histogram of the nanoseconds by which its replies missed their time
   * @param busyPct the share of time for which its loop had work
   */
  record Account(long calls, String lateness, double busyPct) {}

  /**
   * Replaces the backend with a fresh one, and returns its loopback port.
   *
   * @param connections the calls served at once, in order of arrival; null for all
   */
  int open(@Nullable Integer connections);

  /** Starts a new account. Lateness enters it only after {@code settleNanos}. */
  void begin(long settleNanos);

  Account account();
}

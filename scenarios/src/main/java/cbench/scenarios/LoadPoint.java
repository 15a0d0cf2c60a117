package cbench.scenarios;

/** An arrival rate (open loop) or a number of users (closed loop). */
public record LoadPoint(Kind kind, double value) {

  /** What {@link LoadPoint#value} counts. */
  public enum Kind {
    /** Requests per second; 0 measures the server at rest. */
    RATE,
    /** A rate given as a percentage of the CPU limit. */
    PERCENT,
    USERS
  }
}

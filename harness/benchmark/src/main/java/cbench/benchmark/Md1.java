package cbench.benchmark;

/** The theory of an M/D/1 queue: one server, Poisson arrivals and a fixed service time. */
final class Md1 {
  private Md1() {}

  /** Returns the highest rate at which {@code share} of the requests meet the target. */
  static double capacityRps(double serviceMs, double targetMs, double share) {
    double low = 0;
    double high = 1;
    while (high - low > 1e-6) {
      double load = (low + high) / 2;
      if (waitsAtMost(targetMs / serviceMs - 1, load) >= share) {
        low = load;
      } else {
        high = load;
      }
    }
    return low * 1e3 / serviceMs;
  }

  /** Uses Erlang's formula. Its terms alternate, so it is accurate only up to 15 service times. */
  static double waitsAtMost(double serviceTimes, double load) {
    double sum = 0;
    double factorial = 1;
    for (int k = 0; k <= serviceTimes; k++) {
      double x = load * (k - serviceTimes);
      factorial *= Math.max(1, k);
      sum += Math.pow(x, k) / factorial * Math.exp(-x);
    }
    return (1 - load) * sum;
  }
}

package cbench.reports.gate;

/**
 * How much worse a candidate may be: a share of the baseline's figure, plus an amount in the
 * figure's own unit. The amount keeps a figure near 0 from failing on a trifle.
 */
public record Threshold(double share, double amount) {
  /** Adding this to both sides' figures turns the whole threshold into one of their ratio. */
  double shift() {
    return amount / share;
  }
}

package cbench.results.metrics;

/** What a figure counts, and how it is written. */
public enum Unit {
  PER_SECOND("req/s"),
  SECONDS("s"),
  MILLISECONDS("ms"),
  MICROSECONDS("µs"),
  MEGABYTES("MB"),
  /** A change in memory, which may be negative. */
  MEGABYTES_GAINED("MB"),
  BYTES("B"),
  CALLS("calls"),
  PERCENT("%"),
  /** A fraction is stored as 0.97, and shown as 97.0%. */
  FRACTION("%"),
  /** A difference between two percentages. */
  POINTS("points"),
  RATIO("×"),
  COUNT(""),
  NUMBER("");

  private final String symbol;

  Unit(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  /** The lowest value that a figure in this unit can have. */
  public double lowest() {
    return this == MEGABYTES_GAINED ? Double.NEGATIVE_INFINITY : 0;
  }

  public double highest() {
    return this == PERCENT ? 100 : Double.POSITIVE_INFINITY;
  }

  /** Writes a figure with its unit, as in "4.21 ms". */
  public String format(double value) {
    return number(value) + (this == CALLS && number(value).equals("1") ? " call" : suffix());
  }

  /** Writes a figure without its unit, for a column whose heading gives that. */
  public String number(double value) {
    return Numbers.fixed(shown(value), decimals(value));
  }

  /** Writes a bound as its author wrote it. */
  public String exact(double value) {
    return Numbers.plain(shown(value)) + suffix();
  }

  /** Writes a range such as "4.18–4.25", with enough digits to tell the ends apart. */
  public String range(double low, double high) {
    if (!Double.isFinite(low) || !Double.isFinite(high)) {
      return Double.isFinite(low)
          ? number(low) + " or more"
          : Double.isFinite(high) ? number(high) + " or less" : "unbounded";
    }
    boolean alike = low != high && number(low).equals(number(high));
    int extra = alike ? 1 : 0;
    return Numbers.fixed(shown(low), decimals(low) + extra)
        + (low < 0 ? " to " : "–")
        + Numbers.fixed(shown(high), decimals(high) + extra);
  }

  /** Returns the value on the scale of {@link #symbol}. */
  public double shown(double value) {
    return this == FRACTION ? value * 100 : value;
  }

  public int decimals(double value) {
    return switch (this) {
      case PERCENT, FRACTION, POINTS -> value != 0 && Math.abs(shown(value)) < 0.1 ? 2 : 1;
      case BYTES -> 0;
      case COUNT, CALLS ->
          Math.abs(value - Math.rint(value)) < (this == CALLS ? 0.05 : 1e-9)
                  || Math.abs(value) >= 10
              ? 0
              : 1;
      case RATIO -> Math.abs(value - 1) < 0.1 ? 3 : Numbers.decimals(value);
      case SECONDS -> Math.min(2, Numbers.decimals(value));
      default -> Numbers.decimals(value);
    };
  }

  String suffix() {
    return symbol.length() > 1 || this == SECONDS || this == BYTES ? " " + symbol : symbol;
  }
}

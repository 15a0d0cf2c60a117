package cbench.results.metrics;

/**
 * How far two results may lie apart and still tie.
 *
 * @param relative whether {@code size} is a fraction of the result, or in the result's own unit
 */
public record TieBand(double size, boolean relative) {
  public static TieBand percent(double percent) {
    return new TieBand(percent / 100, true);
  }

  public static TieBand absolute(double size) {
    return new TieBand(size, false);
  }
}

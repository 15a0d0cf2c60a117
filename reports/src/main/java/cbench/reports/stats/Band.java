package cbench.reports.stats;

/**
 * How far two results may lie apart and still tie.
 *
 * @param relative whether {@code size} is a fraction of the result, or in the result's own unit
 */
public record Band(double size, boolean relative) {
  public static Band percent(double percent) {
    return new Band(percent / 100, true);
  }

  public static Band absolute(double size) {
    return new Band(size, false);
  }
}

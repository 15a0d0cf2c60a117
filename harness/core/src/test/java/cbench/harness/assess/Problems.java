package cbench.harness.assess;

/** Sorts the problems of a measurement. */
public final class Problems {
  private Problems() {}

  /**
   * Returns whether a problem says that the figures defy theory, which no disturbance of a machine
   * explains.
   */
  public static boolean impossible(String problem) {
    return problem.contains("of the most that is possible") || problem.contains("but it used");
  }
}

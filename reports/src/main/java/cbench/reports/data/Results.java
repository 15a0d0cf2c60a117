package cbench.reports.data;

import java.util.List;
import java.util.Map;

/**
 * Everything that a run stores. Every output is a pure function of this.
 *
 * @param complete false while trials remain, as after an interrupted run
 * @param scenario the scenario as plain data; from format 2 on, with null for each private value
 * @param measurements in the order taken, discarded ones included
 */
public record Results(
    int format,
    boolean complete,
    Map<String, Object> scenario,
    Design design,
    Environment environment,
    List<Measurement> measurements,
    List<Failure> failures) {
  public static final int FORMAT = 2;

  public Results withDesign(Design other) {
    return new Results(format, complete, scenario, other, environment, measurements, failures);
  }

  /** The same run at another point of its course. */
  public Results at(boolean ended, List<Measurement> taken, List<Failure> failed) {
    return new Results(format, ended, scenario, design, environment, taken, failed);
  }
}

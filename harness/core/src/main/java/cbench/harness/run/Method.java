package cbench.harness.run;

import cbench.harness.BadUsage;
import cbench.reports.data.Design;
import cbench.reports.data.Results;
import java.util.List;
import java.util.stream.Stream;

/** How a plan is measured. */
public record Method(Driver driver, boolean profile) {
  public static final String PROFILE = "--profile";

  /** That of a stored run. */
  public static Method of(Design design) {
    Driver driver =
        Stream.of(Driver.values())
            .filter(known -> known.label().equals(design.driver()))
            .findFirst()
            .orElseThrow(() -> new BadUsage("that run's driver is neither cbench nor gatling"));
    return new Method(driver, List.of(design.command().split(" ", -1)).contains(PROFILE));
  }

  /** Whether these results hold all that was asked for. */
  public boolean isDone(Results results) {
    return results.complete() && (!profile || Profiles.missing(results).isEmpty());
  }
}

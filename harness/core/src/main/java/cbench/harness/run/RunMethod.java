package cbench.harness.run;

import cbench.harness.BadUsage;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.reports.page.Printable;
import cbench.results.Design;
import cbench.results.Results;
import java.util.stream.Stream;

/** The driver with which a plan is measured, and whether it is profiled afterwards. */
public record RunMethod(Driver driver, boolean profile) {
  public static final String PROFILE = "--profile";

  /** Returns the method that uses the driver of a stored run. */
  public static RunMethod of(Design design, boolean profile) {
    if (design.gate() != null) {
      throw new BadUsage(
          "that is a gate's folder, and a gate only starts afresh: "
              + Printable.line(design.command()));
    }
    if (design.predicted()) {
      throw new BadUsage(
          "that is a prediction, and no run; measure its scenario with 'cbench run', or predict it again: "
              + Printable.line(design.command()));
    }
    Driver driver =
        Stream.of(Driver.values())
            .filter(known -> known.label().equals(design.driver()))
            .findFirst()
            .orElseThrow(() -> new BadUsage("that run's driver is neither cbench nor gatling"));
    return new RunMethod(driver, profile);
  }

  /** Throws {@link BadUsage} if the plan can't be measured in this way. */
  public void check(Plan plan) {
    driver.check(plan);
    for (PlannedContender planned : plan.contenders()) {
      if (planned.instances() > 1) {
        throw new BadUsage(
            "only 'cbench predict' can have several server.instances; measure one with --set server.instances=1");
      }
      if (profile && !planned.setup().isJvmModel()) {
        throw new BadUsage(
            "%s records only cbench's own JVMs, and %s is not one; choose contenders with --only"
                .formatted(PROFILE, planned.contender().name()));
      }
    }
  }

  /** Whether these results hold all that was asked for. */
  public boolean isDone(Results results) {
    return results.complete() && (!profile || Profiler.missing(results).isEmpty());
  }
}

package cbench.harness.run;

import cbench.harness.BadUsage;
import cbench.harness.Installation;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.scenarios.Contender;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What sends the measured load. Warm-ups always come from the harness's own generator. */
public enum Driver {
  CBENCH,
  GATLING;

  private static final String MODULE = "harness/gatling";

  /** Returns the name under which results store it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Throws {@link BadUsage} if the plan asks for something that this driver cannot do. */
  public void check(Plan plan) {
    boolean idle =
        plan.contenders().stream()
            .flatMap(planned -> planned.stages().stream())
            .anyMatch(stage -> stage.connections().idle() > 0);
    if (this == GATLING && idle) {
      throw new BadUsage(
          "Gatling cannot tell whether a server keeps its idle connections; leave out --driver, or add --set load.idle-connections=0");
    }
    for (PlannedContender planned : plan.contenders()) {
      Contender.Https https = planned.contender() instanceof Contender.Url url ? url.https() : null;
      if (this == GATLING && https != null && (https.cacert() != null || https.cert() != null)) {
        throw new BadUsage("Gatling can't be given 'cacert' or 'cert'; leave out --driver");
      }
      if (this == GATLING) {
        planned.requests().forEach(Driver::checkForGatling);
      }
    }
  }

  private static void checkForGatling(RequestKind kind) {
    Http http = kind.http();
    if (kind.readRate() > 0) {
      throw new BadUsage("Gatling can't read slowly, as 'read-rate' asks; leave out --driver");
    }
    if (!kind.flow().isEmpty()) {
      throw new BadUsage(
          "the Gatling driver can't send a 'flow', such as '"
              + kind.name()
              + "'; leave out --driver");
    }
    for (String path : http == null ? Set.<String>of() : http.check().json().keySet()) {
      if (path.matches(".*\\.\\w+\\(.*")) {
        throw new BadUsage(
            "Gatling's JSON paths have no functions, as in " + path + "; leave out --driver");
      }
    }
  }

  /** Builds the driver if need be, so that no build runs beside a measurement. */
  public void install() {
    if (this == GATLING) {
      Installation.classpath(MODULE);
    }
  }

  static List<String> gatlingCommand() {
    return Installation.command(
        Installation.classpath(MODULE),
        "cbench.harness.gatling.GatlingGenerator",
        List.of("--add-opens=java.base/java.lang=ALL-UNNAMED", "-Xms256m", "-Xmn128m", "-Xmx2g"));
  }
}

package cbench.harness.run;

import cbench.harness.BadUsage;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import java.util.List;

/** The values of variables and sweeps. They name rows and charts, so they can't be hidden. */
public final class Labels {
  private Labels() {}

  /** Throws {@link BadUsage} if one would publish a host or the home folder. */
  public static void check(Scenario scenario) {
    Privacy privacy = Privacy.of(scenario);
    for (Variant variant : scenario.variants()) {
      variant.variables().forEach((name, value) -> check(name, value, privacy));
      variant
          .contenders()
          .forEach(
              contender -> contender.swept().forEach((name, value) -> check(name, value, privacy)));
    }
  }

  private static void check(String name, String value, Privacy privacy) {
    if (privacy.home().length() > 1 && value.startsWith(privacy.home() + "/")) {
      throw new BadUsage(
          "the values of '%s' label the report, and one holds your home folder; move that part out of the variable, to where it is used"
              .formatted(name));
    }
    List<String> words = List.of(value.split("[/:@]", 0));
    if (privacy.peers().stream().anyMatch(words::contains)) {
      throw new BadUsage(
          "the values of '%s' label the report, and one holds a host; list a contender with a name of its own for each host"
              .formatted(name));
    }
  }
}

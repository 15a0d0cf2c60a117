package cbench.harness.run;

import static java.util.stream.Collectors.joining;

import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.ServerSetup;
import cbench.results.ContenderInfo;
import cbench.results.Design;
import cbench.scenarios.Contender;
import cbench.scenarios.Harmless;
import cbench.scenarios.Scenario;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a plan for its report. */
final class PlanDescription {
  private PlanDescription() {}

  static Design of(Plan plan, String driver, String command) {
    Scenario scenario = plan.scenario();
    Map<String, List<PlannedContender>> byName =
        plan.contenders().stream()
            .collect(
                Collectors.groupingBy(
                    planned -> planned.contender().name(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return new Design(
        scenario.name(),
        scenario.description(),
        scenario.seed(),
        scenario.rounds(),
        WorkloadText.of(scenario),
        either(
            scenario.variants().stream()
                .map(v -> v.load().arrivals().name().toLowerCase(Locale.ROOT))),
        driver,
        command,
        byName.values().stream().map(PlanDescription::info).toList(),
        plan.claims(),
        scenario.capacity(),
        null);
  }

  /** A variable may change a contender's model, flags or limits from one variant to the next. */
  private static ContenderInfo info(List<PlannedContender> versions) {
    Contender first = versions.getFirst().contender();
    List<ServerSetup> setups = versions.stream().map(PlannedContender::setup).toList();
    // A model may repeat the address in an option in its own flags and limits.
    boolean address =
        versions.stream()
            .flatMap(planned -> planned.contender().options().values().stream())
            .anyMatch(value -> !Harmless.option(value).equals(value));
    List<String> given =
        versions.stream().flatMap(planned -> planned.contender().jvm().stream()).toList();
    List<String> flags =
        setups.stream()
            .flatMap(setup -> setup.jvmFlags().stream())
            .distinct()
            .map(
                flag ->
                    (address || given.contains(flag) ? Harmless.flag(flag) : flag)
                        + (setups.stream().allMatch(setup -> setup.jvmFlags().contains(flag))
                            ? ""
                            : " (in some variants)"))
            .distinct()
            .toList();
    var values = new LinkedHashMap<String, List<String>>();
    for (ServerSetup setup : setups) {
      setup
          .launch()
          .limits()
          .forEach(
              (name, value) ->
                  values
                      .computeIfAbsent(name, _ -> new ArrayList<>())
                      .add(address ? Harmless.quantity(value) : value));
    }
    var limits = new LinkedHashMap<String, String>();
    values.forEach((name, all) -> limits.put(name, either(all.stream())));
    return new ContenderInfo(
        first.name(),
        first.family(),
        first.swept(),
        either(versions.stream().map(planned -> planned.contender().model())),
        setups.stream().map(ServerSetup::summary).distinct().collect(joining(" Or: ")),
        flags,
        limits,
        null);
  }

  private static String either(Stream<String> values) {
    return values.distinct().collect(joining(" or "));
  }
}

package cbench.harness.run;

import static java.util.stream.Collectors.joining;

import cbench.harness.plan.Entry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.Recipe;
import cbench.reports.data.Design;
import cbench.reports.data.Gate;
import cbench.reports.stats.Sequential;
import cbench.scenarios.Contender;
import cbench.scenarios.Harmless;
import cbench.scenarios.Scenario;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a plan for its report. */
final class Designs {
  private Designs() {}

  static Design of(Plan plan, String driver, String command, @Nullable Gate gate) {
    Scenario scenario = plan.scenario();
    Map<String, List<Entry>> byName =
        plan.entries().stream()
            .collect(
                Collectors.groupingBy(
                    entry -> entry.contender().name(), LinkedHashMap::new, Collectors.toList()));
    return new Design(
        scenario.name(),
        scenario.description(),
        scenario.seed(),
        gate == null ? scenario.rounds() : Sequential.LEAST_PAIRS,
        Workloads.of(scenario),
        either(
            scenario.variants().stream()
                .map(v -> v.load().arrivals().name().toLowerCase(Locale.ROOT))),
        driver,
        command,
        byName.values().stream().map(Designs::entrant).toList(),
        plan.claims(),
        Plan.target(scenario),
        gate);
  }

  /** A variable may change a contender's model, flags or limits from one variant to the next. */
  private static Design.Entrant entrant(List<Entry> versions) {
    Contender first = versions.getFirst().contender();
    List<Recipe> recipes = versions.stream().map(Entry::recipe).toList();
    // A model may repeat the address in an option in its own flags and limits.
    boolean address =
        versions.stream()
            .flatMap(entry -> entry.contender().options().values().stream())
            .anyMatch(value -> !Harmless.option(value).equals(value));
    List<String> given =
        versions.stream().flatMap(entry -> entry.contender().jvm().stream()).toList();
    List<String> flags =
        recipes.stream()
            .flatMap(recipe -> recipe.jvmFlags().stream())
            .distinct()
            .map(
                flag ->
                    (address || given.contains(flag) ? Harmless.flag(flag) : flag)
                        + (recipes.stream().allMatch(recipe -> recipe.jvmFlags().contains(flag))
                            ? ""
                            : " (in some variants)"))
            .distinct()
            .toList();
    Map<String, String> limits =
        recipes.stream()
            .flatMap(recipe -> recipe.launch().limits().entrySet().stream())
            .collect(
                Collectors.groupingBy(
                    Map.Entry::getKey,
                    LinkedHashMap::new,
                    Collectors.mapping(
                        limit -> address ? Harmless.quantity(limit.getValue()) : limit.getValue(),
                        Collectors.collectingAndThen(
                            Collectors.toList(), values -> either(values.stream())))));
    return new Design.Entrant(
        first.name(),
        first.family(),
        first.swept(),
        either(versions.stream().map(entry -> entry.contender().model())),
        recipes.stream().map(Recipe::summary).distinct().collect(joining(" Or: ")),
        flags,
        limits,
        null);
  }

  private static String either(Stream<String> values) {
    return values.distinct().collect(joining(" or "));
  }

  static Design withFlameGraph(Design design, String contender, String file) {
    List<Design.Entrant> entrants =
        design.contenders().stream()
            .map(
                e ->
                    new Design.Entrant(
                        e.name(),
                        e.family(),
                        e.swept(),
                        e.model(),
                        e.summary(),
                        e.jvmFlags(),
                        e.limits(),
                        e.name().equals(contender) ? file : e.flameGraph()))
            .toList();
    return with(design, entrants, design.gate());
  }

  /** With the time that its gate has taken so far, if it has one. */
  static Design withSpent(Design design, double seconds) {
    Gate gate = design.gate();
    return gate == null
        ? design
        : with(
            design,
            design.contenders(),
            new Gate(
                gate.matches(),
                gate.thresholdPct(),
                gate.metrics(),
                gate.budgetS(),
                seconds,
                gate.notes()));
  }

  private static Design with(Design design, List<Design.Entrant> entrants, @Nullable Gate gate) {
    return new Design(
        design.name(),
        design.description(),
        design.seed(),
        design.rounds(),
        design.workload(),
        design.arrivals(),
        design.driver(),
        design.command(),
        entrants,
        design.claims(),
        design.capacity(),
        gate);
  }
}

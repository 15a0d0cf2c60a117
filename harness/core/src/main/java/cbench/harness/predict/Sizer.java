package cbench.harness.predict;

import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Machine;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.results.LatencyTarget;
import cbench.results.Results;
import cbench.results.Sizing;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Sizes each contender that can be simulated for the rate that its scenario wants. */
public final class Sizer {
  private final ModelRegistry models;
  private final Function<List<String>, Optional<String>> runCommand;

  /**
   * {@code runCommand} gives the command line that measures the scenario with further {@code --set}
   * values, if there is one.
   */
  public Sizer(ModelRegistry models, Function<List<String>, Optional<String>> runCommand) {
    this.models = models;
    this.runCommand = runCommand;
  }

  /** Returns the results as they are if no rate is wanted, or they have their sizings. */
  public Results addTo(Results results, Plan plan) {
    LatencyTarget target = plan.scenario().capacity();
    if (target == null || target.wantedRps() == null || results.sizings() != null) {
      return results;
    }
    Machine here = Machine.detect();
    return results.withSizings(
        plan.contenders().parallelStream()
            .filter(
                planned ->
                    Predictability.holds(planned, models)
                        && FleetSearch.withinLimits(target, planned))
            .map(planned -> size(plan.scenario(), planned, here, results.design().predicted()))
            .toList());
  }

  private Sizing size(
      Scenario scenario, PlannedContender planned, Machine here, boolean predicted) {
    Variant given =
        scenario.variants().stream()
            .filter(v -> v.variables().equals(planned.variables()))
            .findFirst()
            .orElseThrow();
    var search = new FleetSearch(new Predictor(models, here), scenario, given, planned);
    Double capacity =
        predicted
            ? null
            : search.capacityRps(
                given
                    .withServerCores(planned.setup().options().cores())
                    .withContenders(List.of(planned.contender())));
    Optional<Sizing.Fleet> fleet =
        search
            .search()
            .map(
                layout -> {
                  FleetLayout part = search.part(layout, CpuPlacement.defaultServerCores(here));
                  Optional<Sizing.Confirmation> confirmation =
                      ConfirmingSets.of(scenario, given, part, models.scenarios())
                          .flatMap(runCommand)
                          .map(
                              command ->
                                  new Sizing.Confirmation(
                                      command, part.cores(), search.capacityRps(part.variant())));
                  return search.describe(layout, confirmation.orElse(null));
                });
    return new Sizing(
        planned.contender().name(), planned.variables(), capacity, fleet.orElse(null));
  }
}

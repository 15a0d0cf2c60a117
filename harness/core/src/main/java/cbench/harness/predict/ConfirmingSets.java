package cbench.harness.predict;

import static java.util.Objects.requireNonNull;

import cbench.scenarios.BackendSpec;
import cbench.scenarios.Contender;
import cbench.scenarios.Harmless;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.Variant;
import cbench.scenarios.read.ScenarioLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes the {@code --set} values that cut a scenario down to one sized instance of one contender.
 */
final class ConfirmingSets {
  private ConfirmingSets() {}

  /**
   * Returns nothing if the scenario does not take them, as when one replaces a variable's only use.
   */
  static Optional<List<String>> of(
      Scenario scenario, Variant given, FleetLayout part, ScenarioLoader loader) {
    Contender contender = part.variant().contenders().getFirst();
    var sets = new ArrayList<>(List.of("only=" + contender.family()));
    given.variables().forEach((name, value) -> sets.add("vary." + name + "=" + value));
    if (!Objects.equals(given.serverCores(), part.cores())) {
      sets.add("server.cores=" + part.cores());
    }
    if (given.instances() > 1) {
      sets.add("server.instances=1");
    }
    Stream.concat(contender.swept().keySet().stream(), part.options().keySet().stream())
        .distinct()
        .forEach(
            option ->
                sets.add(
                    "contenders."
                        + contender.family()
                        + "."
                        + option
                        + "="
                        + Harmless.option(requireNonNull(contender.options().get(option)))));
    for (int i = 0; i < part.backends().size(); i++) {
      BackendSpec backend = part.backends().get(i);
      String key = i == 0 ? "backend" : "backends." + backend.name();
      if (backend.pool() != null) {
        sets.add(key + ".pool=" + backend.pool());
      }
      if (!Objects.equals(
          backend.connections(), given.dependencies().backends().get(i).connections())) {
        sets.add(key + ".connections=" + backend.connections());
      }
    }
    sets.add("capacity.wanted=");
    if (scenario.source().containsKey("expect")) {
      sets.add("expect=");
    }
    try {
      loader.fromSource(scenario.source(), new Overrides(sets, List.of()));
      return Optional.of(sets);
    } catch (ScenarioException _) {
      return Optional.empty();
    }
  }
}

package cbench.scenarios.expand;

import static java.util.stream.Collectors.toSet;

import cbench.scenarios.Harmless;
import cbench.scenarios.Scenario;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.PlainData;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** A scenario's file as plain data, and which parts of it may be stored outside {@code logs/}. */
public final class ScenarioSource {
  private final Mapping data;

  public ScenarioSource(Scenario scenario) {
    data = PlainData.node(scenario.source(), new Location(scenario.name(), ""), 0).mapping();
  }

  /** Returns the source as results hold it, with null for each value that may be private. */
  public Map<String, Object> stored() {
    return PlainData.of(AllowList.apply(data));
  }

  /** Returns the values that {@link #stored} leaves out. */
  public List<Setting> privateSettings() {
    var settings = new ArrayList<>(Setting.all(data));
    settings.removeAll(new HashSet<>(Setting.all(AllowList.apply(data))));
    return settings;
  }

  /** Returns the values that each variant is read from, with its variables filled in. */
  public List<List<Setting>> variedSettings() {
    return Variables.combinations(data.get("vary")).stream()
        .map(values -> Setting.all(Variables.substitute(Variables.template(data), values)))
        .toList();
  }

  /** Returns a {@code --set} as results hold it, without its value if any part is private. */
  public String storedAssignment(String set) {
    Assignment assignment = Assignment.parse(set);
    return assignment.removal() || isStored(assignment)
        ? set
        : String.join(".", assignment.path()) + "=" + Harmless.OMITTED;
  }

  private boolean isStored(Assignment assignment) {
    try {
      var kept = AllowList.apply(assignment.applyTo(data)).scalars().collect(toSet());
      return assignment.value().scalars().allMatch(kept::contains);
    } catch (ScenarioException replacedByALaterAssignment) {
      return false;
    }
  }
}

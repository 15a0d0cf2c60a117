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
    data = PlainData.node(scenario.source(), new Location(scenario.name(), ""), 0).fields();
  }

  /** The source as results hold it: with null in place of each value not known to be harmless. */
  public Map<String, Object> stored() {
    return PlainData.of(AllowList.apply(data));
  }

  /** The values that {@link #stored} leaves out. */
  public List<Setting> privateSettings() {
    var settings = new ArrayList<>(Setting.all(data));
    settings.removeAll(new HashSet<>(Setting.all(AllowList.apply(data))));
    return settings;
  }

  /** For each combination of the variables, the values that its variant is read from. */
  public List<List<Setting>> variedSettings() {

    return Variables.combinations(data.get("vary")).stream()
        .map(values -> Setting.all(Variables.substitute(Variables.template(data), values)))
        .toList();
  }

  /** A {@code --set} of this scenario as results hold it: without its value, if any is private. */
  public String storedAssignment(String set) {
    Assignment assignment = Assignment.parse(set);
    return assignment.removal() || isStored(assignment)
        ? set
        : String.join(".", assignment.path()) + "=" + Harmless.OMITTED;
  }

  private boolean isStored(Assignment assignment) {
    try {
      return AllowList.apply(assignment.applyTo(data))
          .texts()
          .collect(toSet())
          .containsAll(assignment.value().texts().toList());
    } catch (ScenarioException replacedByALaterAssignment) {
      return false;
    }
  }
}

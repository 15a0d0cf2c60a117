package cbench.scenarios;

import static java.util.stream.Collectors.toSet;

import cbench.api.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A validated scenario.
 *
 * @param variants one for each combination of the {@code vary} values; exactly one without them
 * @param folder where its file is; null for a bundled or stored one
 * @param secrets each <code>${env:NAME}</code> that it reads, with the value; only {@code source}
 *     is free of them
 * @param source the file as plain data, overrides applied; parsing it gives this scenario again
 */
public record Scenario(
    String name,
    String description,
    long seed,
    int rounds,
    List<Variant> variants,
    List<Expectation> expectations,
    @Nullable Capacity capacity,
    @Nullable Path folder,
    Map<String, String> secrets,
    Map<String, Object> source) {

  /**
   * The same scenario with other rounds and another duration, and with its phases and stalls shrunk
   * to match. Its percentiles may lack the samples for a verdict, which its source records so that
   * it can still be read back.
   */
  public Scenario miniature(int fewerRounds, Duration duration) {
    Fields file = data();
    Place place = file.place();
    var window = new Text(place, Units.duration(duration.toNanos()));
    Fields changed =
        file.with("rounds", new Text(place, String.valueOf(fewerRounds))).with("miniature", window);
    List<Variant> shorter = variants.stream().map(v -> Miniatures.of(v, duration)).toList();
    return new Scenario(
        name,
        description,
        seed,
        fewerRounds,
        shorter,
        expectations,
        capacity,
        folder,
        secrets,
        PlainData.of(changed));
  }

  /** The same scenario, as if its file were in {@code other}. */
  public Scenario withFolder(@Nullable Path other) {
    return new Scenario(
        name, description, seed, rounds, variants, expectations, capacity, other, secrets, source);
  }

  /** Whether it asks for a rough run. */
  public boolean isMiniature() {
    return source.containsKey("miniature");
  }

  /** The source as results hold it: with null in place of each value not known to be harmless. */
  public Map<String, Object> stored() {
    return PlainData.of(AllowList.apply(data()));
  }

  /** The values that {@link #stored} leaves out. */
  public List<Setting> privateSettings() {
    var settings = new ArrayList<>(Setting.all(data()));
    settings.removeAll(new HashSet<>(Setting.all(AllowList.apply(data()))));
    return settings;
  }

  /** For each combination of the variables, the values that its variant is read from. */
  public List<List<Setting>> variedSettings() {
    Fields file = data();
    return Variables.combinations(file.get("vary")).stream()
        .map(values -> Setting.all(Variables.substitute(Parser.template(file), values)))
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
      return AllowList.apply(assignment.applyTo(data()))
          .texts()
          .collect(toSet())
          .containsAll(assignment.value().texts().toList());
    } catch (ScenarioException replacedByALaterAssignment) {
      return false;
    }
  }

  private Fields data() {
    return PlainData.node(source, new Place(name, ""), 0).fields();
  }
}

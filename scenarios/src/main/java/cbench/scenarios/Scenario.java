package cbench.scenarios;

import cbench.api.Units;
import java.nio.file.Path;
import java.time.Duration;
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
    var place = new Place(name, "");
    Fields file = PlainData.node(source, place, 0).fields();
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
}

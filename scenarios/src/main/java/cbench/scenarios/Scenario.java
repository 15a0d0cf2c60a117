package cbench.scenarios;

import java.util.List;
import java.util.Map;

/**
 * A validated scenario.
 *
 * @param variants one for each combination of the {@code vary} values; exactly one without them
 * @param source the file as plain data, overrides applied; parsing it gives this scenario again
 */
public record Scenario(
    String name,
    String description,
    long seed,
    int rounds,
    List<Variant> variants,
    List<Expectation> expectations,
    Map<String, Object> source) {}

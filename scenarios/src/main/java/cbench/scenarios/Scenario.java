package cbench.scenarios;

import cbench.results.Claim;
import cbench.results.LatencyTarget;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A validated scenario.
 *
 * @param tieBreak whether one more round is given to contenders that are too close to call
 * @param variants one for each combination of the {@code vary} values, or exactly one without them
 * @param claims the claims to judge, with their load points as they would be on one core
 * @param quick whether it asks for a short run with rough figures, as {@code --quick} does
 * @param folder the folder of its file, or null for a bundled or stored scenario
 * @param secrets each <code>${env:NAME}</code> that it reads, with the value. Only {@code source}
 *     is free of these values.
 * @param source the file as plain data, with overrides applied. Reading it gives this scenario
 *     again.
 */
@RecordBuilder
public record Scenario(
    String name,
    String description,
    long seed,
    int rounds,
    boolean tieBreak,
    List<Variant> variants,
    List<Claim> claims,
    @Nullable LatencyTarget capacity,
    boolean quick,
    @Nullable Path folder,
    Map<String, String> secrets,
    Map<String, Object> source)
    implements ScenarioBuilder.With {}

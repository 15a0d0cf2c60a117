package cbench.harness.assess;

import cbench.harness.backend.Backend;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.probe.Usage;
import cbench.scenarios.BackendSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the harness saw of one drive.
 *
 * @param backend null, like {@code usage}, where there was none to watch
 * @param jobs only of a server that defers its work
 */
public record Observation(
    LoadSpec spec,
    Tally tally,
    Backend.@Nullable Account backend,
    @Nullable Usage usage,
    @Nullable JobAccount jobs,
    List<BackendSpec> backends) {}

package cbench.harness.trial;

import cbench.harness.backend.Backend;
import cbench.harness.host.Usage;
import cbench.harness.load.Drive;
import cbench.harness.load.Tally;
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
    Drive drive,
    Tally tally,
    Backend.@Nullable Account backend,
    @Nullable Usage usage,
    @Nullable JobAccount jobs,
    List<BackendSpec> backends) {}

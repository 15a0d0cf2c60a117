package cbench.harness.assess;

import cbench.harness.backend.Backend;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.probe.Usage;
import cbench.scenarios.BackendSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The raw readings from sending one load to a server.
 *
 * @param backend null if there was no backend to watch; {@code usage} is likewise null without a
 *     process
 * @param jobs null unless the server answers first and works later
 */
public record Observation(
    LoadSpec spec,
    Tally tally,
    Backend.@Nullable Account backend,
    @Nullable Usage usage,
    @Nullable JobAccount jobs,
    List<BackendSpec> backends,
    @Nullable Long servicesCpuNanos) {

  /** Creates one of a server that has no services. */
  public Observation(
      LoadSpec spec,
      Tally tally,
      Backend.@Nullable Account backend,
      @Nullable Usage usage,
      @Nullable JobAccount jobs,
      List<BackendSpec> backends) {
    this(spec, tally, backend, usage, jobs, backends, null);
  }
}

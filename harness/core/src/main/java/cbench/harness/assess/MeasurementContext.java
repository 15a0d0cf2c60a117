package cbench.harness.assess;

import cbench.harness.plan.PlannedResource;
import cbench.results.Load;
import cbench.results.Measurement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The circumstances of a measurement that bear on its figures.
 *
 * @param cores the number of the server's cores; null if their idle time can't be known
 * @param shared whether the server could delay the harness
 * @param resources one for each demand of the request mix, in the same order
 * @param brief see {@link Stage#brief}
 * @param ambientPct the foreign load on idle cores before the run
 * @param earlierForeignPct the foreign load of earlier attempts, which counts as steady if it
 *     recurs
 * @param cautions the cautions that apply to the whole trial
 */
public record MeasurementContext(
    String contender,
    int round,
    int attempt,
    Map<String, String> variables,
    Map<String, String> options,
    String driver,
    Load load,
    @Nullable Integer cores,
    boolean shared,
    List<PlannedResource> resources,
    boolean brief,
    @Nullable Double stepCostRatio,
    double ambientPct,
    double earlierForeignPct,
    List<Measurement.Caution> cautions) {

  /** The name under which results store cbench's own generator. */
  public static final String OWN_DRIVER = "cbench";

  /** Returns the context for a server of which only the address is known. */
  public static MeasurementContext outside(
      String name, Load load, Measurement.Caution... cautions) {
    return new MeasurementContext(
        name,
        1,
        1,
        Map.of(),
        Map.of(),
        OWN_DRIVER,
        load,
        null,
        false,
        List.of(),
        false,
        null,
        0,
        0,
        List.of(cautions));
  }
}

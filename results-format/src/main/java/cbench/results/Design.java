package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the run set out to do, as a report needs it.
 *
 * @param rounds the number planned; more are added while a claim is undecided
 * @param workload each kind of request by name, in words: "1 ms CPU, 2 ms wait, 1 ms CPU"
 * @param driver {@code cbench}; {@code gatling}, which times in whole milliseconds; or {@link
 *     #PREDICTED}
 * @param command a command line that runs this again
 */
@RecordBuilder
public record Design(
    String name,
    String description,
    long seed,
    int rounds,
    Map<String, String> workload,
    String arrivals,
    String driver,
    String command,
    List<ContenderInfo> contenders,
    List<Claim> claims,
    @Nullable LatencyTarget capacity,
    @Nullable Gate gate)
    implements DesignBuilder.With {
  /** This is the driver of results that were simulated, and not measured. */
  public static final String PREDICTED = "predicted";

  public boolean predicted() {
    return driver.equals(PREDICTED);
  }
}

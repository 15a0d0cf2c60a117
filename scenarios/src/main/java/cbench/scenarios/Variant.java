package cbench.scenarios;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to run for one combination of the {@code vary} values.
 *
 * @param serverCores null for half of the machine
 * @param backendConnections calls that the backend serves at once; null for unlimited
 */
public record Variant(
    Map<String, String> variables,
    @Nullable Integer serverCores,
    @Nullable Integer backendConnections,
    List<Contender> contenders,
    List<RequestKind> requests,
    LoadPlan load) {

  Variant withContenders(List<Contender> others) {
    return new Variant(variables, serverCores, backendConnections, others, requests, load);
  }

  Variant withDuration(Duration duration) {
    return new Variant(
        variables,
        serverCores,
        backendConnections,
        contenders,
        requests,
        load.withDuration(duration));
  }
}

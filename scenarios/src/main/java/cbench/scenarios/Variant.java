package cbench.scenarios;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to run for one combination of the {@code vary} values.
 *
 * @param variables the values as reports show them, which for a private one is its position
 * @param serverCores null for the machine's default
 */
public record Variant(
    Map<String, String> variables,
    @Nullable Integer serverCores,
    Dependencies dependencies,
    List<Contender> contenders,
    List<RequestKind> requests,
    LoadPlan load) {

  Variant withContenders(List<Contender> others) {
    return new Variant(variables, serverCores, dependencies, others, requests, load);
  }

  /** A command is told where the default backend is, and may call it for {@code http} requests. */
  boolean mayCall(int backend) {
    if (requests.getFirst().http() != null) {
      return backend == 0 && contenders.stream().anyMatch(c -> c.model().equals("command"));
    }
    return requests.stream().flatMapToInt(RequestKind::backends).anyMatch(i -> i == backend);
  }
}

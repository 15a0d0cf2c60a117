package cbench.scenarios;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to run for one combination of the {@code vary} values.
 *
 * @param variables the values as reports show them, which for a private one is its position
 * @param serverCores the server's logical CPUs, or null for the machine's default
 * @param instances the copies of the server; only a prediction can have several
 */
@RecordBuilder
public record Variant(
    Map<String, String> variables,
    @Nullable Integer serverCores,
    int instances,
    Dependencies dependencies,
    List<Contender> contenders,
    List<RequestKind> requests,
    LoadPlan load)
    implements VariantBuilder.With {

  /** A command is told where the default backend is, and may call it for {@code http} requests. */
  public boolean mayCall(int backend) {
    if (requests.getFirst().sendsHttp()) {
      return backend == 0 && contenders.stream().anyMatch(Contender.Command.class::isInstance);
    }
    return requests.stream().flatMapToInt(RequestKind::backends).anyMatch(i -> i == backend);
  }
}

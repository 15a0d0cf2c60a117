package cbench.scenarios.read;

import cbench.scenarios.BackendSpec;
import cbench.scenarios.Dependencies;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code backend} and {@code backends}. */
final class BackendReader {
  private BackendReader() {}

  /** Returns the backends and the database. {@link References} adds what the steps name. */
  static Dependencies read(Mapping file) {
    Mapping main = ScenarioKeys.DEFAULT_BACKEND.read(file.get("backend"));
    var backends = new ArrayList<>(List.of(backend(BackendSpec.DEFAULT, main)));
    for (String name : file.get("backends").entries(Limits.BACKENDS, "named backends").keySet()) {
      Node keys = file.get("backends").mapping().get(name);
      boolean taken = backends.stream().anyMatch(other -> other.name().equalsIgnoreCase(name));
      keys.refuseIf(taken, "this name is taken; the default one is called 'backend'");
      backends.add(backend(name, ScenarioKeys.BACKEND.read(keys)));
    }
    String postgres = AddressReader.postgres(main.get("postgres", "private").scalar());
    Node script = main.get("setup");
    List<String> setup =
        script.items(Limits.STATEMENTS, "statements").stream().map(s -> sql(s.scalar())).toList();
    script.refuseIf(
        postgres != null && !setup.isEmpty(),
        "this runs only on the private server; prepare your own database yourself");
    return new Dependencies(
        List.copyOf(backends), postgres, setup, List.of(), List.of(), List.of(), List.of());
  }

  /** Returns the node that describes the backend of that name, which is blank if it has no keys. */
  static Node keysOf(String name, Mapping file) {
    return name.equals(BackendSpec.DEFAULT)
        ? file.get("backend")
        : file.get("backends").mapping().get(name);
  }

  static String sql(Scalar scalar) {
    scalar.refuseIf(scalar.isBlank(), "the statement is empty");
    String statement = scalar.verbatim(Limits.LONG_TEXT).strip();
    scalar.refuseIf(
        TransactionCheck.code(statement).chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum()
            != 0,
        "its parentheses don't match; between [ ] or { }, a statement with a comma needs quotes");
    return statement;
  }

  private static BackendSpec backend(String name, Mapping mapping) {
    return new BackendSpec(
        name,
        mapping.find("connections").map(n -> n.scalar().count(1, Limits.CONNECTIONS)).orElse(null),
        mapping.get("errors", "0").scalar().share(),
        mapping.find("stall").map(BackendReader::stall).orElse(null),
        mapping.find("pool").map(n -> n.scalar().count(1, Limits.POOL)).orElse(null),
        mapping.find("pool-timeout").map(BackendReader::timeout).orElse(null),
        mapping.find("timeout").map(BackendReader::timeout).orElse(null));
  }

  private static long timeout(Node node) {
    return node.scalar().nanos(Limits.MIN_WINDOW_NANOS, Limits.STEP_NANOS);
  }

  /** Returns null for a stall of no length, so that a variable can turn a stall off. */
  private static BackendSpec.@Nullable Stall stall(Node node) {
    Mapping mapping = ScenarioKeys.STALL.read(node);
    long at = mapping.required("at").scalar().nanos(0, Limits.WINDOW_NANOS);
    long length = mapping.required("for").scalar().nanos(0, Limits.WINDOW_NANOS);
    return length == 0 ? null : new BackendSpec.Stall(at, length);
  }
}

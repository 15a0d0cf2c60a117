package cbench.scenarios.read;

import cbench.api.Step;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Dependencies;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Scalar;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Numbers the backends, statements and classes that the steps of one variant name. */
final class References {
  private static final Pattern IDENTIFIER =
      Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

  private final Dependencies declared;
  private final List<String> names;
  private final Set<String> held = new HashSet<>();
  private final Map<String, Integer> statements = new LinkedHashMap<>();
  private final Map<String, Integer> calls = new LinkedHashMap<>();

  References(Dependencies declared) {
    this.declared = declared;
    this.names = declared.backends().stream().map(BackendSpec::name).toList();
  }

  int backend(Scalar name) {
    return names.indexOf(name.choice("backend", names));
  }

  /** Does the same as {@link #backend}, for a {@code hold}. */
  int hold(Scalar name) {
    int index = backend(name);
    held.add(names.get(index));
    return index;
  }

  /** Returns the number of an {@code sql} step's statement, or of a {@code call} step's class. */
  int code(Step.Kind kind, Scalar scalar) {
    if (kind == Step.Kind.SQL) {
      String sql = BackendReader.sql(scalar);
      TransactionCheck.check(scalar);
      return number(sql, statements, scalar.location());
    }
    Stream<String> parts = Stream.of(scalar.value().split("\\.", -1));
    boolean valid = parts.allMatch(IDENTIFIER.asMatchPredicate());
    scalar.refuseValueIf(!valid, "is not a class name such as com.acme.Render");
    return number(scalar.value(), calls, scalar.location());
  }

  /** Call this once every step has been read. */
  Dependencies dependencies() {
    // A held connection is one of the backend's own, even if the server has no smaller pool.
    return declared
        .withBackends(
            declared.backends().stream()
                .map(
                    backend ->
                        backend.pool() == null && held.contains(backend.name())
                            ? backend.withPool(backend.connections())
                            : backend)
                .toList())
        .withStatements(List.copyOf(statements.keySet()))
        .withCalls(List.copyOf(calls.keySet()));
  }

  private static int number(String code, Map<String, Integer> known, Location location) {
    int number = known.computeIfAbsent(code, _ -> known.size());
    Limits.check(location, known.size(), Limits.STATEMENTS, "different texts for this step");
    return number;
  }
}

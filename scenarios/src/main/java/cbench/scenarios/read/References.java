package cbench.scenarios.read;

import cbench.scenarios.BackendSpec;
import cbench.scenarios.Dependencies;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Numbers the backends, statements and classes that the steps of one variant name. */
final class References {
  private static final Pattern IDENTIFIER =
      Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

  private final BackendReader backends;
  private final List<String> names;
  private final Map<String, Integer> statements = new LinkedHashMap<>();
  private final Map<String, Integer> calls = new LinkedHashMap<>();

  References(BackendReader backends) {
    this.backends = backends;
    this.names = backends.all().stream().map(BackendSpec::name).toList();
  }

  int backend(Scalar name) {
    return names.indexOf(name.choice("backend", names));
  }

  int statement(Scalar text) {
    String sql = BackendReader.sql(text);
    TransactionCheck.check(text);
    return number(sql, statements, text.place());
  }

  int call(Scalar text) {
    if (!Stream.of(text.value().split("\\.", -1)).allMatch(IDENTIFIER.asMatchPredicate())) {
      throw text.error(text.shown() + " is not a class name such as com.acme.Render");
    }
    return number(text.value(), calls, text.place());
  }

  /** Complete once every step has been read. */
  Dependencies dependencies() {
    return new Dependencies(
        backends.all(),
        backends.postgres(),
        backends.setup(),
        List.copyOf(statements.keySet()),
        List.copyOf(calls.keySet()));
  }

  private static int number(String text, Map<String, Integer> known, Location place) {
    int number = known.computeIfAbsent(text, _ -> known.size());
    Limits.check(place, known.size(), Limits.STATEMENTS, "different texts for this step");
    return number;
  }
}

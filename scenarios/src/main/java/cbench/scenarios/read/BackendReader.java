package cbench.scenarios.read;

import cbench.scenarios.BackendSpec;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code backend} and {@code backends}.
 *
 * @param all the default one first
 * @param postgres null for a private server
 */
public record BackendReader(List<BackendSpec> all, @Nullable String postgres, List<String> setup) {
  public static final List<String> KEYS = List.of("connections", "errors", "stall");
  public static final List<String> DEFAULT_KEYS =
      Stream.concat(KEYS.stream(), Stream.of("postgres", "setup")).toList();
  public static final List<String> STALL_KEYS = List.of("at", "for");

  static BackendReader read(Mapping file) {
    var backends = new ArrayList<BackendSpec>();
    Mapping main = file.get("backend").fields(DEFAULT_KEYS);
    backends.add(backend(BackendSpec.DEFAULT, main));
    Mapping named = file.get("backends").fields();
    Limits.check(named.place(), named.entries().size(), Limits.BACKENDS, "named backends");
    named
        .entries()
        .forEach(
            (name, keys) -> {
              if (backends.stream().anyMatch(other -> other.name().equalsIgnoreCase(name))) {
                throw keys.error("this name is taken; the default one is called 'backend'");
              }
              backends.add(backend(name, keys.fields(KEYS)));
            });
    String postgres = AddressReader.postgres(main.get("postgres", "private").text());
    List<Node> script = main.get("setup").items();
    Limits.check(main.get("setup").place(), script.size(), Limits.STATEMENTS, "statements");
    List<String> setup = script.stream().map(item -> sql(item.text())).toList();
    if (postgres != null && !setup.isEmpty()) {
      throw main.get("setup")
          .error("this runs only on the private server; prepare your own database yourself");
    }
    return new BackendReader(List.copyOf(backends), postgres, setup);
  }

  /** Where the backend of that name is described; blank if it has no keys. */
  static Node keysOf(String name, Mapping file) {
    return name.equals(BackendSpec.DEFAULT)
        ? file.get("backend")
        : file.get("backends").fields().get(name);
  }

  static String sql(Scalar text) {
    if (text.isBlank()) {
      throw text.error("the statement is empty");
    }
    return text.verbatim(Limits.LONG_TEXT).strip();
  }

  private static BackendSpec backend(String name, Mapping fields) {
    return new BackendSpec(
        name,
        fields.find("connections").map(n -> n.text().count(1, Limits.CONNECTIONS)).orElse(null),
        errors(fields.get("errors", "0").text()),
        fields.find("stall").map(BackendReader::stall).orElse(null));
  }

  /** A bare 1 is refused: it could be all calls or one in a hundred. */
  private static double errors(Scalar text) {
    double share = text.fraction();
    if (share < 0 || share > 1 || (share == 1 && text.isNumber())) {
      throw text.outOfRange("0% to 100%, or a fraction below 1");
    }
    return share;
  }

  /** One of no length is none, so that a variable can turn it off. */
  private static BackendSpec.@Nullable Stall stall(Node node) {
    Mapping fields = node.fields(STALL_KEYS);
    long at = fields.required("at").text().nanos(0, Limits.WINDOW_NANOS);
    long length = fields.required("for").text().nanos(0, Limits.WINDOW_NANOS);
    return length == 0 ? null : new BackendSpec.Stall(at, length);
  }
}

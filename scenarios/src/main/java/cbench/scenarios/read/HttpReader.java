package cbench.scenarios.read;

import cbench.scenarios.Harmless;
import cbench.scenarios.Http;
import cbench.scenarios.keys.RequestKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a request's {@code http}. */
final class HttpReader {
  private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Set<String> FRAMING = Set.of("content-length", "transfer-encoding");

  private HttpReader() {}

  static Http read(Node node) {
    Mapping mapping = RequestKeys.HTTP.read(RequestKeys.HTTP_OR_PATH.spellOut(node));
    String body = mapping.find("body").map(HttpReader::body).orElse(null);
    Scalar path = mapping.get("path", "/").scalar();
    String sent = AddressReader.path(path);
    return new Http(
        method(mapping.get("method", body == null ? "GET" : "POST").scalar()),
        sent,
        headers(mapping.get("headers")),
        body,
        mapping.find("status").map(status -> status.scalar().count(200, 599)).orElse(null),
        Harmless.path(Objects.requireNonNullElse(path.unexpanded(), sent).strip()));
  }

  private static String method(Scalar scalar) {
    String method = scalar.value().toUpperCase(Locale.ROOT);
    boolean valid = method.matches("[A-Z][A-Z_-]*") && !method.equals("CONNECT");
    scalar.refuseValueIf(!valid, "is not a method such as GET, POST, PUT or DELETE");
    return method;
  }

  private static String body(Node node) {
    if (!(node instanceof Scalar scalar)) {
      throw node.error("found " + node.shown() + "; put the text in quotes, as in '{\"id\": 1}'");
    }
    Limits.check(scalar.location(), scalar.exact().length(), Limits.BODY, "characters in a body");
    return scalar.exact();
  }

  private static Map<String, String> headers(Node node) {
    var headers = new LinkedHashMap<String, String>();
    var seen = new HashSet<String>();
    for (String name : node.entries(Limits.HEADERS, "headers").keySet()) {
      Node value = node.mapping().get(name);
      String lower = name.toLowerCase(Locale.ROOT);
      value.refuseIf(
          !TOKEN.matcher(name).matches(), "this is not a header's name, such as Content-Type");
      value.refuseIf(FRAMING.contains(lower), "cbench frames the body itself; remove this header");
      value.refuseIf(!seen.add(lower), "this header is repeated; join its values with commas");
      headers.put(name, value.scalar().line());
    }
    return Collections.unmodifiableMap(headers);
  }
}

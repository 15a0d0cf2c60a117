package cbench.scenarios.read;

import cbench.scenarios.Harmless;
import cbench.scenarios.Http;
import cbench.scenarios.expand.Shorthand;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a request's {@code http}. */
public final class HttpReader {
  public static final List<String> KEYS = List.of("path", "method", "status", "headers", "body");

  private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Set<String> FRAMING = Set.of("content-length", "transfer-encoding");

  private HttpReader() {}

  static Http read(Node node) {
    Mapping fields = Shorthand.http(node).fields(KEYS);
    String body = fields.find("body").map(HttpReader::body).orElse(null);
    Scalar path = fields.get("path", "/").text();
    String sent = AddressReader.path(path);
    return new Http(
        method(fields.get("method", body == null ? "GET" : "POST").text()),
        sent,
        headers(fields.get("headers").fields()),
        body,
        fields.find("status").map(status -> status.text().count(200, 599)).orElse(null),
        Harmless.path(Objects.requireNonNullElse(path.unexpanded(), sent).strip()));
  }

  private static String method(Scalar text) {
    String method = text.value().toUpperCase(Locale.ROOT);
    if (!method.matches("[A-Z][A-Z_-]*") || method.equals("CONNECT")) {
      throw text.error(text.shown() + " is not a method such as GET, POST, PUT or DELETE");
    }
    return method;
  }

  private static String body(Node node) {
    if (!(node instanceof Scalar text)) {
      throw node.error("found " + node.shown() + "; put the text in quotes, as in '{\"id\": 1}'");
    }
    Limits.check(text.place(), text.exact().length(), Limits.BODY, "characters in a body");
    return text.exact();
  }

  private static Map<String, String> headers(Mapping fields) {
    Limits.check(fields.place(), fields.entries().size(), Limits.HEADERS, "headers");
    var headers = new LinkedHashMap<String, String>();
    var seen = new HashSet<String>();
    fields
        .entries()
        .forEach(
            (name, value) -> {
              if (!TOKEN.matcher(name).matches()) {
                throw value.error("this is not a header's name, such as Content-Type");
              }
              if (FRAMING.contains(name.toLowerCase(Locale.ROOT))) {
                throw value.error("cbench frames the body itself; remove this header");
              }
              if (!seen.add(name.toLowerCase(Locale.ROOT))) {
                throw value.error("this header is repeated; join its values with commas");
              }
              headers.put(name, value.text().line());
            });
    return Collections.unmodifiableMap(headers);
  }
}

package cbench.scenarios.read;

import cbench.api.Units;
import cbench.scenarios.FlowPart;
import cbench.scenarios.Http;
import cbench.scenarios.Template;
import cbench.scenarios.keys.RequestKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a request's {@code http}. */
final class HttpReader {
  private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Set<String> FRAMING = Set.of("content-length", "transfer-encoding");

  private final TemplateReader templates;

  HttpReader(TemplateReader templates) {
    this.templates = templates;
  }

  Http read(Node node) {
    Mapping mapping = RequestKeys.HTTP.read(RequestKeys.HTTP_OR_PATH.spellOut(node));
    Scalar path = mapping.get("path", "/").scalar();
    Map<String, Template> headers = headers(mapping.get("headers"));
    return new Http(
        method(
            templates
                .constant(mapping.get("method", mapping.has("body") ? "POST" : "GET"))
                .scalar()),
        templates.read(path, path.line(), TextFormat.PATH),
        headers,
        mapping.find("body").map(body -> body(body, header(headers, "Content-Type"))).orElse(null),
        mapping
            .find("status")
            .map(status -> templates.constant(status).scalar().count(200, 599))
            .orElse(null),
        check(RequestKeys.CHECK.read(mapping.get("check"))));
  }

  /** Refuses a part whose body is to be read if the response could not have a readable one. */
  static void checkReadable(FlowPart part, Node where) {
    Http http = part.http();
    where.refuseIf(
        http.method().equals("HEAD") && (part.readsBody() || http.check().minSize() > 0),
        "the response to HEAD has no body to check or to capture from");
    where.refuseIf(
        part.readsBody()
            && header(http.headers(), "Accept-Encoding").matches("(?i).*(br|zstd|deflate|\\*).*"),
        "a body that is checked or captured from can be compressed only by gzip; set Accept-Encoding: gzip");
  }

  /** Returns a JSON path that compiles. */
  static String jsonPath(Scalar scalar) {
    String path = scalar.notSecret().line();
    String complaint = "is not a JSON path such as $.items[0].id";
    scalar.refuseValueIf(!path.startsWith("$"), complaint);
    try {
      JsonPath.compile(path);
    } catch (InvalidPathException e) {
      throw scalar.error(scalar.shown() + " " + complaint + ": " + e.getMessage());
    }
    return path;
  }

  private Http.Check check(Mapping check) {
    var json = new LinkedHashMap<String, Template>();
    check
        .get("json")
        .entries(Limits.CHECKS, "JSON paths")
        .forEach(
            (path, value) ->
                json.put(jsonPath(new Scalar(value.location().under("json"), path)), text(value)));
    Node contains = check.get("contains");
    contains.refuseIf(
        check.has("contains")
            && (contains.items().isEmpty() || contains.items().stream().anyMatch(Node::isBlank)),
        "every body holds the empty text; give some, or remove the key");
    return new Http.Check(
        Collections.unmodifiableMap(json),
        contains.items(Limits.CHECKS, "texts").stream().map(this::text).toList(),
        templates.constant(check.get("min-size", "0")).scalar().read(Units::bytes));
  }

  private Template text(Node node) {
    return templates.read(
        node.scalar(), node.scalar().verbatim(Limits.LONG_TEXT), TextFormat.PLAIN);
  }

  /** Returns a header's value as it was written, or an empty text. */
  private static String header(Map<String, Template> headers, String name) {
    return headers.entrySet().stream()
        .filter(header -> header.getKey().equalsIgnoreCase(name))
        .map(header -> header.getValue().written())
        .findFirst()
        .orElse("");
  }

  private static String method(Scalar scalar) {
    String method = scalar.value().toUpperCase(Locale.ROOT);
    boolean valid = method.matches("[A-Z][A-Z_-]*") && !method.equals("CONNECT");
    scalar.refuseValueIf(!valid, "is not a method such as GET, POST, PUT or DELETE");
    return method;
  }

  private Template body(Node node, String contentType) {
    if (!(node instanceof Scalar scalar)) {
      throw node.error("found " + node.shown() + "; put the text in quotes, as in '{\"id\": 1}'");
    }
    Limits.check(scalar.location(), scalar.exact().length(), Limits.BODY, "characters in a body");
    return templates.read(scalar, scalar.exact(), TextFormat.ofBody(contentType, scalar.exact()));
  }

  private Map<String, Template> headers(Node node) {
    var headers = new LinkedHashMap<String, Template>();
    var seen = new HashSet<String>();
    for (String name : node.entries(Limits.HEADERS, "headers").keySet()) {
      Node value = node.mapping().get(name);
      String lower = name.toLowerCase(Locale.ROOT);
      value.refuseIf(
          !TOKEN.matcher(name).matches(), "this is not a header's name, such as Content-Type");
      value.refuseIf(FRAMING.contains(lower), "cbench frames the body itself; remove this header");
      value.refuseIf(!seen.add(lower), "this header is repeated; join its values with commas");
      headers.put(name, templates.read(value.scalar(), value.scalar().line(), TextFormat.HEADER));
    }
    return Collections.unmodifiableMap(headers);
  }
}

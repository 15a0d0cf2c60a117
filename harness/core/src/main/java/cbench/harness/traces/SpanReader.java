package cbench.harness.traces;

import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Turns a span of OTLP, Jaeger or Zipkin into a {@link Span}. */
final class SpanReader {
  /** OTLP's kinds of span, by their number. */
  private static final List<String> KINDS =
      List.of("", "internal", "server", "client", "producer", "consumer");

  private final Recording into;
  private final Map<String, Span.Service> named = new HashMap<>();

  private record Times(long start, long end) {
    static Times ofMicros(JsonNode start, JsonNode duration) {
      long from = 1000 * start.asLong(0);
      return new Times(from, from + 1000 * duration.asLong(-1));
    }
  }

  SpanReader(Recording into) {
    this.into = into;
  }

  void otlp(JsonNode span, Span.Service service) {
    JsonNode number = span.path("kind");
    String kind =
        number.isInt()
            ? KINDS.get(Math.clamp(number.asInt(), 0, KINDS.size() - 1))
            : number.asString("").replace("SPAN_KIND_", "");
    String status = span.path("status").path("code").asString("");
    add(
        span.path("traceId"),
        span.path("spanId"),
        id(span.path("parentSpanId")),
        new Times(span.path("startTimeUnixNano").asLong(0), span.path("endTimeUnixNano").asLong(0)),
        service,
        new SpanAttributes(
            kind, span.path("name").asString(""), attributes(span.path("attributes"))),
        status.equals("2") || status.endsWith("ERROR"));
  }

  void jaeger(JsonNode span, Span.Service service) {
    Map<String, String> tags = attributes(span.path("tags"));
    long parent = id(span.path("parentSpanID"));
    for (JsonNode reference : span.path("references")) {
      parent =
          parent == 0 && reference.path("refType").asString("").equals("CHILD_OF")
              ? id(reference.path("spanID"))
              : parent;
    }
    JsonNode own = span.path("process").path("serviceName");
    add(
        span.path("traceID"),
        span.path("spanID"),
        parent,
        Times.ofMicros(span.path("startTime"), span.path("duration")),
        own.isString() ? service(own) : service,
        new SpanAttributes(
            tags.getOrDefault("span.kind", ""), span.path("operationName").asString(""), tags),
        "true".equals(tags.get("error")));
  }

  void zipkin(JsonNode span) {
    var tags = new HashMap<String, String>();
    span.path("tags")
        .properties()
        .forEach(tag -> tags.put(tag.getKey(), tag.getValue().asString("")));
    tags.putIfAbsent("peer.service", span.path("remoteEndpoint").path("serviceName").asString(""));
    add(
        span.path("traceId"),
        span.path("id"),
        span.path("shared").asBoolean(false) ? 0 : id(span.path("parentId")),
        Times.ofMicros(span.path("timestamp"), span.path("duration")),
        service(span.path("localEndpoint").path("serviceName")),
        new SpanAttributes(span.path("kind").asString(""), span.path("name").asString(""), tags),
        tags.containsKey("error"));
  }

  /** Reads a list of keys and values. OTLP wraps each value in an object that names its type. */
  static Map<String, String> attributes(JsonNode list) {
    var values = new HashMap<String, String>();
    for (JsonNode attribute : list) {
      JsonNode value = attribute.path("value");
      values.put(
          attribute.path("key").asString(""),
          (value.isObject() && !value.isEmpty() ? value.iterator().next() : value).asString(""));
    }
    return values;
  }

  private Span.Service service(JsonNode name) {
    return named.computeIfAbsent(
        name.asString(""),
        text -> {
          var service = new Span.Service();
          service.rename(text);
          return service;
        });
  }

  private void add(
      JsonNode trace,
      JsonNode id,
      long parent,
      Times times,
      Span.Service service,
      SpanAttributes attributes,
      boolean error) {
    if (times.start <= 0 || times.end < times.start) {
      into.skip();
      return;
    }
    Span.Role role = attributes.role();
    Span.Peer peer = role.isCall() ? attributes.peer() : null;
    into.add(
        new Span(
            id(trace),
            id(id),
            parent,
            times.start,
            times.end,
            service,
            role,
            into.shared(role.isCall() ? attributes.operation() : attributes.request()),
            attributes.routed(),
            peer == null ? null : into.shared(peer),
            error || attributes.failed()));
  }

  /** Hashes an id in hexadecimal or in Base64, so that both spellings agree. A missing id is 0. */
  private static long id(JsonNode node) {
    String text = node.asString("");
    if (text.endsWith("=") && text.matches("[A-Za-z0-9+/]{11}=|[A-Za-z0-9+/]{22}==")) {
      text = HexFormat.of().formatHex(Base64.getDecoder().decode(text));
    }
    long hash = 0;
    for (int i = 0; i < text.length(); i++) {
      // Leading zeros, which some formats leave out, change nothing.
      hash =
          (hash ^ (hash >>> 29)) * 0x9e3779b97f4a7c15L
              + (Character.toLowerCase(text.charAt(i)) - '0');
    }
    return hash;
  }
}

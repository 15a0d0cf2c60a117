package cbench.harness.traces;

import java.io.InputStream;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Walks any of the JSON formats, with one span or entry in memory at a time. */
final class JsonRecording {
  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  /** The formats keep their spans or entries somewhere under these keys. */
  private static final Set<String> CONTAINERS =
      Set.of("resourceSpans", "batches", "trace", "traces", "result", "data", "log", "entries");

  /** What is under these keys belongs to the services that the object around them names. */
  private static final Set<String> OWN_SPANS =
      Set.of("scopeSpans", "instrumentationLibrarySpans", "spans");

  private static final Set<String> UNUSED =
      Set.of("events", "links", "logs", "annotations", "pages");

  private final Recording into;
  private final SpanReader spans;

  JsonRecording(Recording into) {
    this.into = into;
    this.spans = new SpanReader(into);
  }

  void read(InputStream in) {
    try (JsonParser parser = JSON.createParser(in)) {
      while (parser.nextToken() != null) {
        value(parser, null);
      }
    }
  }

  private void value(JsonParser parser, @Nullable Map<String, Span.Service> services) {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        value(parser, services);
      }
    } else if (parser.currentToken() == JsonToken.START_OBJECT) {
      object(parser, services == null ? new HashMap<>() : services);
    }
  }

  /** {@code services} has Jaeger's by the id of their process, and OTLP's one under "". */
  private void object(JsonParser parser, Map<String, Span.Service> services) {
    ObjectNode rest = JSON.createObjectNode();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      parser.nextToken();
      if (CONTAINERS.contains(key) || OWN_SPANS.contains(key)) {
        value(parser, OWN_SPANS.contains(key) ? services : null);
      } else if (UNUSED.contains(key)) {
        parser.skipChildren();
      } else {
        rest.set(key, JSON.readTree(parser));
      }
    }
    Function<String, Span.Service> service =
        id -> services.computeIfAbsent(id, _ -> new Span.Service());
    if (rest.has("spanId")) {
      spans.otlp(rest, service.apply(""));
    } else if (rest.has("spanID")) {
      spans.jaeger(rest, service.apply(rest.path("processID").asString("")));
    } else if (rest.has("traceId") && rest.has("id") && !rest.has("binaryAnnotations")) {
      spans.zipkin(rest);
    } else if (rest.has("startedDateTime") && rest.has("request")) {
      harEntry(rest);
    } else {
      service
          .apply("")
          .rename(
              SpanReader.attributes(rest.path("resource").path("attributes"))
                  .getOrDefault("service.name", ""));
      rest.path("processes")
          .properties()
          .forEach(
              process ->
                  service
                      .apply(process.getKey())
                      .rename(process.getValue().path("serviceName").asString("")));
    }
  }

  private void harEntry(JsonNode entry) {
    String url = entry.path("request").path("url").asString("");
    String method = entry.path("request").path("method").asString("").toUpperCase(Locale.ROOT);
    try {
      long time =
          OffsetDateTime.parse(entry.path("startedDateTime").asString(""))
              .toInstant()
              .toEpochMilli();
      if (url.startsWith("http") && method.matches("[A-Z]{3,10}")) {
        into.add(
            new LoggedRequest(
                time,
                into.shared(Routes.host(url)),
                into.shared(method),
                into.shared(Routes.ofTarget(url)),
                entry.path("response").path("status").asInt(0)));
      } else {
        into.skip();
      }
    } catch (DateTimeParseException _) {
      into.skip();
    }
  }
}

package cbench.harness.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cbench.scenarios.FlowPart;
import cbench.scenarios.Http;
import cbench.scenarios.Place;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Template;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the responses to one request, and takes their cookies and the values to capture. */
public final class ResponseCheck {
  /** The log quotes this much of a body. */
  private static final int QUOTED_BYTES = 500;

  /** {@code fixed} is the expected text if that is the same for every request. */
  private record Equals(JsonSelector path, Text expected, @Nullable String fixed) {
    Equals(String path, Text expected) {
      this(new JsonSelector(path), expected, expected.fixed() ? expected.string(null) : null);
    }
  }

  private interface Finder {
    @Nullable String find(Response response, @Nullable DecodedBody body, RequestState state);
  }

  /** {@code places} are those in which later parts of the flow use the value. */
  private record Capture(FlowPart.Capture what, Finder finder, List<Place> places) {}

  private final Http http;
  private final String label;
  private final boolean inFlow;
  private final boolean readsBody;
  private final Text path;
  private final List<Text> contains;
  private final List<Equals> json;
  private final List<Capture> captures;

  /** Compiles the checks of the kind's part at {@code index}, which is sent to {@code path}. */
  public ResponseCheck(RequestKind kind, int index, Text path, Map<String, String> prepared) {
    FlowPart part = kind.parts().get(index);
    this.http = part.http();
    this.label = kind.label(part);
    this.inFlow = !kind.flow().isEmpty();
    this.readsBody = part.readsBody();
    this.path = path;
    contains = http.check().contains().stream().map(text -> Text.of(text, prepared)).toList();
    json =
        http.check().json().entrySet().stream()
            .map(check -> new Equals(check.getKey(), Text.of(check.getValue(), prepared)))
            .toList();
    List<FlowPart> later = kind.parts().subList(index + 1, kind.parts().size());
    captures =
        part.captures().stream()
            .map(what -> new Capture(what, finder(what), places(what.name(), later)))
            .toList();
  }

  /** Returns how much of each response's body must be kept. */
  public int keptBytes() {
    return readsBody ? DecodedBody.MOST_BYTES : QUOTED_BYTES;
  }

  /** Returns the texts that a body must hold. */
  public List<Text> contains() {
    return contains;
  }

  /** Returns the JSON paths that are checked. */
  public List<JsonSelector> paths() {
    return json.stream().map(Equals::path).toList();
  }

  /** Returns null if the response is an answer, and then {@code state} has what was captured. */
  public @Nullable Mismatch apply(Response response, RequestState state) {
    DecodedBody body = readsBody ? DecodedBody.of(response) : null;
    Mismatch mismatch = check(response, state, body);
    return mismatch != null || !inFlow ? mismatch : capture(response, state, body);
  }

  /** Makes the checks alone. {@code body} is null if it could not be read, or is not needed. */
  public @Nullable Mismatch check(
      Response response, RequestState state, @Nullable BodySearch body) {
    if (!http.accepts(response.status())) {
      String wanted =
          http.status() == null ? "a status below 400" : Mismatch.ofStatus(http.status());
      String cause = Mismatch.ofStatus(response.status());
      return new Mismatch(inFlow ? cause + " in " + label : cause, () -> example(wanted, response));
    }
    if (response.bodyBytes() < http.check().minSize()) {
      return mismatch(
          "the check of min-size failed",
          "at least " + http.check().minSize() + " bytes",
          response);
    }
    if (body == null) {
      return readsBody
          ? mismatch(
              "the body could not be read",
              "at most " + DecodedBody.MOST_BYTES + " bytes, plain or gzip",
              response)
          : null;
    }
    for (int i = 0; i < contains.size(); i++) {
      if (!body.contains(i, contains.get(i).bytes(state))) {
        return mismatch(
            "the check of contains failed",
            "the text '" + contains.get(i).string(state) + "'",
            response);
      }
    }
    for (int i = 0; i < json.size(); i++) {
      Equals check = json.get(i);
      JsonValue found = body.json(check.path);
      String expected = check.fixed != null ? check.fixed : check.expected.string(state);
      if (found == null || !found.matches(expected)) {
        String name = check.path.written();
        return mismatch(
            "the check of " + name + " failed",
            "'"
                + expected
                + "' at "
                + name
                + ", found "
                + (found == null ? "nothing" : "'" + found.text() + "'"),
            response);
      }
    }
    return null;
  }

  private @Nullable Mismatch capture(
      Response response, RequestState state, @Nullable DecodedBody body) {
    for (String cookie : response.headers("Set-Cookie")) {
      state.cookies().set(cookie, path.string(state));
    }
    for (Capture capture : captures) {
      String name = capture.what.name();
      String value = capture.finder.find(response, body, state);
      if (value == null) {
        String source = capture.what.source().name().toLowerCase(Locale.ROOT);
        return mismatch(
            "there was no " + name + " to capture",
            "a value for {" + source + ": " + capture.what.selector() + "}",
            response);
      }
      try {
        capture.places.forEach(place -> place.escape(value));
      } catch (IllegalArgumentException e) {
        return mismatch(
            "the captured " + name + " could not be sent",
            "a value that fits, but '" + value + "' " + e.getMessage(),
            response);
      }
      state.capture(name, value);
    }
    return null;
  }

  private Mismatch mismatch(String cause, String expected, Response response) {
    return new Mismatch(cause + " in " + label, () -> example(expected, response));
  }

  private String example(String expected, Response response) {
    DecodedBody body =
        Objects.requireNonNullElse(
            DecodedBody.of(response), new DecodedBody(response.kept(), response.keptLength()));
    return "%s: expected %s; the response had status %d and %d bytes: %s"
        .formatted(
            label,
            expected,
            response.status(),
            response.bodyBytes(),
            new String(body.bytes(), 0, Math.min(QUOTED_BYTES, body.length()), UTF_8));
  }

  private static Finder finder(FlowPart.Capture what) {
    String selector = what.selector();
    return switch (what.source()) {
      case HEADER ->
          (response, _, _) -> response.headers(selector).stream().findFirst().orElse(null);
      case COOKIE -> (_, _, state) -> state.cookies().value(selector);
      case REGEX -> {
        Pattern pattern = Pattern.compile(selector);
        yield (_, body, _) -> requireNonNull(body).match(pattern);
      }
      case JSON -> {
        var json = new JsonSelector(selector);
        yield (_, body, _) -> {
          JsonValue found = requireNonNull(body).json(json);
          return found == null || found.type() == JsonValue.Type.NULL ? null : found.text();
        };
      }
    };
  }

  private static List<Place> places(String name, List<FlowPart> parts) {
    return parts.stream()
        .flatMap(part -> part.http().parts())
        .flatMap(
            part ->
                part instanceof Template.Captured use && use.name().equals(name)
                    ? Stream.of(use.place())
                    : Stream.empty())
        .distinct()
        .toList();
  }
}

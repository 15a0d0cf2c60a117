package cbench.harness.session;

import cbench.harness.dynamic.RequestState;
import cbench.harness.dynamic.Text;
import cbench.harness.dynamic.ValueSource;
import cbench.scenarios.FlowPart;
import cbench.scenarios.Harmless;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Scenario;
import cbench.scenarios.Template;
import cbench.scenarios.Variant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Shows one request of each kind as it would be sent. A terminal is often a CI log, so it keeps the
 * names, the structure and the generated values, and masks what may be private.
 */
final class RequestSample {
  private static final String MASK = "***";
  private static final int MOST_BODY_CHARACTERS = 2_000;

  /** While a text is being masked, this character stands for each of its values. */
  private static final String VALUE = "\uffff";

  private static final Pattern TEXT = Pattern.compile("[^\uffff]+");
  private static final Pattern PARAMETER = Pattern.compile("(?<=[=;])[^&]*+|(?<=^|&)[^&=]++(?!=)");
  private static final Pattern JSON =
      Pattern.compile(
          "\"(?<string>(?:[^\"\\\\]|\\\\.)*+)\"?(?<key>\\s*+:)?|(?<word>[^\\s\"{}\\[\\],:\uffff]++)");
  private static final Pattern PLAIN_HEADER =
      Pattern.compile("(?i)content-type|accept(-\\w+)?|connection|cache-control|user-agent");
  private static final Pattern SCHEME = Pattern.compile("(?i)(bearer|basic|token) |");

  private final RequestState state;

  private RequestSample(RequestState state) {
    this.state = state;
  }

  /** Returns the requests of the first variant, or an empty text if they have steps. */
  static String of(Scenario scenario) {
    Variant variant = scenario.variants().getFirst();
    var kinds = new ArrayList<>(variant.requests());
    kinds.addFirst(RequestKind.of("prepare", 1, variant.dependencies().prepare()));
    var text = new StringBuilder();
    long number = 1;
    for (RequestKind kind : kinds) {
      for (FlowPart part : kind.parts()) {
        String request =
            new RequestSample(ValueSource.withoutRows(scenario.seed(), number++))
                .request(part.http());
        text.append("\n  ").append(kind.label(part)).append('\n');
        request
            .lines()
            .forEach(
                line -> text.append(("    " + Consent.visible(line)).stripTrailing()).append('\n'));
      }
    }
    return text.isEmpty()
        ? ""
        : "\nOne of each, with <…> and " + MASK + " for what may be private\n" + text;
  }

  private String request(Http http) {
    var text =
        new StringBuilder(
            http.method() + " " + shown(http.path(), RequestSample::path) + " HTTP/1.1\n");
    http.headers()
        .forEach(
            (name, value) ->
                text.append(name + ": " + shown(value, line -> header(name, line)) + "\n"));
    if (http.body() != null) {
      String body = shown(http.body(), RequestSample::body);
      text.append('\n')
          .append(
              body.length() > MOST_BODY_CHARACTERS
                  ? body.substring(0, MOST_BODY_CHARACTERS) + "…"
                  : body);
    }
    return text.toString();
  }

  private String shown(Template template, UnaryOperator<String> mask) {
    var values = new ArrayDeque<String>();
    var text = new StringBuilder();
    for (Template.Part part : template.parts()) {
      if (part instanceof Template.Literal literal) {
        text.append(literal.text().replace(VALUE, "?"));
      } else {
        text.append(VALUE);
        values.add(value(part));
      }
    }
    return Pattern.compile(VALUE)
        .matcher(mask.apply(text.toString()))
        .replaceAll(_ -> Matcher.quoteReplacement(values.remove()));
  }

  private String value(Template.Part part) {
    return switch (part) {
      case Template.Uuid _, Template.Seq _, Template.Random _, Template.Literal _ ->
          Text.of(new Template(List.of(part)), Map.of()).string(state);
      case Template.Secret _, Template.Column _, Template.Captured _ ->
          "<" + part.written().substring(2, part.written().length() - 1) + ">";
    };
  }

  private static String path(String path) {
    String[] parts = path.split("(?<=[?;])", 2);
    return parts.length == 1 ? path : parts[0] + parameters(parts[1]);
  }

  private static String header(String name, String value) {
    Matcher scheme = SCHEME.matcher(value);
    return PLAIN_HEADER.matcher(name).matches() || !scheme.lookingAt()
        ? value
        : scheme.group() + masked(value.substring(scheme.end()));
  }

  private static String body(String body) {
    if (body.matches("(?s)\\s*[{\\[].*")) {
      return JSON.matcher(body).replaceAll(token -> Matcher.quoteReplacement(json(token)));
    }
    return body.matches("[\\w.%\\[\\]-]+=\\S*") ? parameters(body) : masked(body);
  }

  private static String json(MatchResult token) {
    String word = token.group("word");
    if (word != null) {
      return word.equals("null") || Harmless.quantity(word).equals(word) ? word : MASK;
    }
    return token.group("key") != null ? token.group() : '"' + masked(token.group("string")) + '"';
  }

  private static String parameters(String pairs) {
    return PARAMETER.matcher(pairs).replaceAll(value -> masked(value.group()));
  }

  private static String masked(String text) {
    return TEXT.matcher(text).replaceAll(MASK);
  }
}

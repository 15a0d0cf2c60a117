package cbench.scenarios.read;

import cbench.scenarios.Place;
import cbench.scenarios.Template;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.expand.Variables;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the values in the texts of one variant's requests, and refuses an unknown name. */
final class TemplateReader {
  private static final List<String> GENERATED = List.of("uuid", "seq", "random:LOW..HIGH");
  private static final Pattern RANGE =
      Pattern.compile("random\\s*:\\s*(-?\\d{1,18})\\s*\\.\\.\\s*(-?\\d{1,18})");

  private final EnvironmentVariables environment;
  private final DataReader data;
  private final Set<String> prepared = new LinkedHashSet<>();
  private final Set<String> captured = new LinkedHashSet<>();
  private int randoms;

  TemplateReader(EnvironmentVariables environment, DataReader data) {
    this.environment = environment;
    this.data = data;
  }

  /** Expands a value that is the same for every request. */
  Node constant(Node node) {
    return environment.expand(node, List.of());
  }

  /** Lets the later parts of the flow that is being read use this name. */
  void capture(String name, Node where) {
    where.refuseIf(
        !Variables.NAME.matcher(name).matches(),
        "a value's name is a letter, then letters, digits, - or _");
    where.refuseIf(
        GENERATED.contains(name) || name.equals("port") || environment.isVaried(name),
        "${" + name + "} already has a meaning; choose another name");
    captured.add(name);
  }

  /** Ends a flow. What {@code prepare} has captured stays known to every request. */
  void endFlow(boolean prepare) {
    if (prepare) {
      prepared.addAll(captured);
    }
    captured.clear();
  }

  /** Reads {@code text}, which is that of {@code scalar} once it has been checked. */
  Template read(Scalar scalar, String text, TextFormat format) {
    var parts = new ArrayList<Template.Part>();
    var before = new StringBuilder();
    Consumer<String> literal =
        piece -> {
          before.append(piece);
          String sent = format.literal(piece);
          if (!parts.isEmpty() && parts.getLast() instanceof Template.Literal last) {
            parts.set(parts.size() - 1, new Template.Literal(last.text() + sent));
          } else if (!sent.isEmpty()) {
            parts.add(new Template.Literal(sent));
          }
        };
    int end = 0;
    int count = 0;
    for (MatchResult use : EnvironmentVariables.USE.matcher(text).results().toList()) {
      Limits.check(scalar.location(), ++count, Limits.PLACEHOLDERS, "values in one text");
      literal.accept(text.substring(end, use.start()));
      end = use.end();
      if (use.group(1) == null) {
        literal.accept("${");
        continue;
      }
      Place place = format.placeAfter(before.toString());
      Template.Part part = part(use.group(1).strip(), scalar, format, before.toString());
      String quote = part instanceof Template.Uuid && place == Place.JSON ? "\"" : "";
      literal.accept(quote);
      parts.add(part);
      before.append(standIn(part, place));
      literal.accept(quote);
    }
    literal.accept(text.substring(end));
    scalar.refuseValueIf(
        format == TextFormat.PATH && before.indexOf("/") != 0, AddressReader.NOT_A_PATH);
    return parts.isEmpty() ? Template.of("") : new Template(List.copyOf(parts));
  }

  /** Returns text that has the same effect on the syntax as the part's value will have. */
  private static String standIn(Template.Part part, Place place) {
    return switch (part) {
      case Template.Secret secret -> secret.text();
      case Template.Column _, Template.Captured _ when place == Place.TARGET -> "/";
      default -> "0";
    };
  }

  private Template.Part part(String name, Scalar use, TextFormat format, String before) {
    Place place = format.placeAfter(before);
    if (name.startsWith(EnvironmentVariables.PREFIX)) {
      String variable = name.substring(EnvironmentVariables.PREFIX.length()).strip();
      try {
        return new Template.Secret(
            variable, format.fromEnvironment(environment.value(variable, use), before));
      } catch (IllegalArgumentException e) {
        throw use.error("${" + name + "} " + e.getMessage());
      }
    }
    if (captured.contains(name) || prepared.contains(name)) {
      return new Template.Captured(name, place, !captured.contains(name));
    }
    if (name.matches("(?s)random\\s*(:.*)?")) {
      return random(name, use);
    }
    return switch (name) {
      case "uuid" -> new Template.Uuid();
      case "seq" -> new Template.Seq();
      default ->
          data.column(name, place, use.location())
              .orElseThrow(() -> environment.unknown(use, name, known()));
    };
  }

  private Template.Part random(String name, Scalar use) {
    Matcher range = RANGE.matcher(name);
    use.refuseIf(
        !range.matches() || Long.parseLong(range.group(1)) > Long.parseLong(range.group(2)),
        "${"
            + name
            + "} needs two whole numbers of up to 18 digits, the lower first, as in ${random:1..500}");
    return new Template.Random(
        Long.parseLong(range.group(1)), Long.parseLong(range.group(2)), randoms++);
  }

  private List<String> known() {
    List<String> columns = data.files().stream().map(file -> file.name() + ".COLUMN").toList();
    return Stream.of(captured, prepared, columns, GENERATED)
        .flatMap(Collection::stream)
        .distinct()
        .toList();
  }
}

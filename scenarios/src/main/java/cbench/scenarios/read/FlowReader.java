package cbench.scenarios.read;

import cbench.scenarios.FlowPart;
import cbench.scenarios.Http;
import cbench.scenarios.keys.RequestKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads a {@code flow}, or {@code prepare}. */
final class FlowReader {
  private FlowReader() {}

  /** What {@code prepare} captures is known to the requests that are read after it. */
  static List<FlowPart> read(Node list, TemplateReader templates, boolean prepare) {
    var parts = new ArrayList<FlowPart>();
    for (Node item : list.items(Limits.FLOW_PARTS, "requests")) {
      Mapping mapping = RequestKeys.FLOW_PART.read(item);
      Scalar name = mapping.get("name", Integer.toString(parts.size() + 1)).scalar();
      name.refuseIf(
          parts.stream().anyMatch(other -> other.name().equalsIgnoreCase(name.name())),
          "two parts are called " + name.shown());
      Http http = new HttpReader(templates).read(mapping.required("http"));
      var captures = new ArrayList<FlowPart.Capture>();
      mapping
          .get("capture")
          .entries(Limits.CHECKS, "captures")
          .forEach(
              (value, node) -> {
                captures.add(capture(value, node));
                templates.capture(value, node);
              });
      parts.add(new FlowPart(name.name(), http, List.copyOf(captures)));
      HttpReader.checkReadable(parts.getLast(), item);
    }
    templates.endFlow(prepare);
    return List.copyOf(parts);
  }

  private static FlowPart.Capture capture(String name, Node node) {
    Mapping mapping = RequestKeys.CAPTURE.read(RequestKeys.CAPTURE_OR_PATH.spellOut(node));
    node.refuseIf(
        mapping.keys().size() != 1 || mapping.scalars().allMatch(Scalar::isBlank),
        "give a JSON path such as $.id, or one of {header: NAME}, {cookie: NAME} and {regex: PATTERN}");
    String key = mapping.keys().iterator().next();
    Scalar selector = mapping.get(key).scalar();
    var source = FlowPart.Source.valueOf(key.toUpperCase(Locale.ROOT));
    return new FlowPart.Capture(
        name,
        source,
        switch (source) {
          case JSON -> HttpReader.jsonPath(selector);
          case HEADER, COOKIE -> selector.name();
          case REGEX -> regex(selector);
        });
  }

  private static String regex(Scalar scalar) {
    try {
      return Pattern.compile(scalar.verbatim(Limits.LONG_TEXT)).pattern();
    } catch (PatternSyntaxException e) {
      throw scalar.error(scalar.shown() + " is not a regular expression: " + e.getDescription());
    }
  }
}

package cbench.scenarios.read;

import cbench.scenarios.RequestKind;
import cbench.scenarios.keys.RequestKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;

/** Reads {@code requests}. */
final class RequestReader {
  private static final long MAX_WEIGHT = 1_000_000_000;

  private RequestReader() {}

  static List<RequestKind> read(Node list, References references) {
    var kinds = new LinkedHashMap<String, RequestKind>();
    List<Node> items = list.someItems(Limits.REQUEST_KINDS, "kinds of request");
    for (Node item : items) {
      Mapping mapping = RequestKeys.REQUEST.read(item);
      Node name = items.size() == 1 ? mapping.get("name", "request") : mapping.required("name");
      boolean http = mapping.has("http");
      mapping.refuseIf(http == mapping.has("steps"), "give either 'steps' or 'http'");
      boolean mixed = http != items.getFirst().mapping().has("http");
      mapping.refuseIf(mixed, "the requests of a scenario all have 'steps', or all have 'http'");
      Node steps = mapping.get("steps");
      steps.refuseIf(
          !http && steps.isBlank(), "nothing follows; for a request with no work, write []");
      var kind =
          new RequestKind(
              name.scalar().name(),
              weight(mapping.get("weight", "1").scalar()),
              StepReader.read(steps, references),
              mapping.find("http").map(HttpReader::read).orElse(null));
      boolean taken = kinds.put(kind.name().toLowerCase(Locale.ROOT), kind) != null;
      name.refuseIf(taken, "two requests are called " + name.shown());
    }
    checkPercentages(list);
    return List.copyOf(kinds.values());
  }

  private static double weight(Scalar scalar) {
    double weight = scalar.without("%").number(0, MAX_WEIGHT);
    scalar.refuseValueIf(weight == 0, "would never be drawn; give more, or remove the request");
    return weight;
  }

  /** Weights are relative, so {@code 5%} means what it says only where all add up to 100. */
  private static void checkPercentages(Node list) {
    List<Scalar> weights =
        list.items().stream().map(i -> i.mapping().get("weight", "1").scalar()).toList();
    double sum = weights.stream().mapToDouble(RequestReader::weight).sum();
    for (Scalar weight : weights) {
      boolean misleading = weight.before("%").isPresent() && Math.abs(sum - 100) > 0.5;
      weight.refuseValueIf(misleading, "is a percentage, but the weights do not add up to 100");
    }
  }
}

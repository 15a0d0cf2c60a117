package cbench.scenarios.read;

import cbench.scenarios.RequestKind;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;

/** Reads {@code requests}. */
public final class RequestReader {
  public static final List<String> KEYS = List.of("name", "weight", "steps", "http");

  private static final long MAX_WEIGHT = 1_000_000_000;

  private RequestReader() {}

  static List<RequestKind> read(Node list, References references) {
    var kinds = new LinkedHashMap<String, RequestKind>();
    List<Node> items = list.someItems(Limits.REQUEST_KINDS, "kinds of request");
    for (Node item : items) {
      Mapping fields = item.fields(KEYS);
      Node name = items.size() == 1 ? fields.get("name", "request") : fields.required("name");
      if (fields.has("steps") == fields.has("http")) {
        throw fields.error("give either 'steps' or 'http'");
      }
      if (fields.has("http") != items.getFirst().fields().has("http")) {
        throw fields.error("the requests of a scenario all have 'steps', or all have 'http'");
      }
      if (fields.has("steps") && fields.get("steps").isBlank()) {
        throw fields.get("steps").error("nothing follows; for a request with no work, write []");
      }
      var kind =
          new RequestKind(
              name.text().name(),
              weight(fields.get("weight", "1").text()),
              StepReader.read(fields.get("steps"), references),
              fields.find("http").map(HttpReader::read).orElse(null));
      if (kinds.put(kind.name().toLowerCase(Locale.ROOT), kind) != null) {
        throw name.error("two requests are called " + name.shown());
      }
    }
    checkPercentages(list);
    return List.copyOf(kinds.values());
  }

  private static double weight(Scalar text) {
    double weight = text.before("%").orElse(text).number(0, MAX_WEIGHT);
    if (weight == 0) {
      throw text.error(text.shown() + " would never be drawn; give more, or remove the request");
    }
    return weight;
  }

  /** Weights are relative, so {@code 5%} means what it says only where all add up to 100. */
  private static void checkPercentages(Node list) {
    List<Scalar> weights =
        list.items().stream().map(i -> i.fields().get("weight", "1").text()).toList();
    double sum = weights.stream().mapToDouble(RequestReader::weight).sum();
    for (Scalar weight : weights) {
      if (weight.before("%").isPresent() && Math.abs(sum - 100) > 0.5) {
        throw weight.error(
            weight.shown() + " is a percentage, but the weights do not add up to 100");
      }
    }
  }
}

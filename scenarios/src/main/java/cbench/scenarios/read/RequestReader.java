package cbench.scenarios.read;

import cbench.api.Step;
import cbench.api.Units;
import cbench.scenarios.RequestKind;
import cbench.scenarios.keys.RequestKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads {@code requests}. */
final class RequestReader {
  private static final long MAX_WEIGHT = 1_000_000_000;

  private RequestReader() {}

  static List<RequestKind> read(Node list, References references, TemplateReader templates) {
    var kinds = new ArrayList<RequestKind>();
    var labels = new HashSet<String>();
    List<Node> items = list.someItems(Limits.REQUEST_KINDS, "kinds of request");
    for (Node item : items) {
      Mapping mapping = RequestKeys.REQUEST.read(item);
      Node name = items.size() == 1 ? mapping.get("name", "request") : mapping.required("name");
      mapping.refuseIf(
          Stream.of("steps", "http", "flow").filter(mapping::has).count() != 1,
          "give either 'steps' or 'http', or else a 'flow'");
      boolean mixed = mapping.has("steps") != items.getFirst().mapping().has("steps");
      mapping.refuseIf(
          mixed, "the requests of a scenario all have 'steps', or all have 'http' or a 'flow'");
      RequestKind kind =
          kind(name.scalar().name(), mapping, references, templates)
              .withReadRate(
                  mapping.find("read-rate").map(rate -> readRate(rate.scalar())).orElse(0L));
      kind.labels()
          .forEach(
              label ->
                  name.refuseIf(
                      !labels.add(label.toLowerCase(Locale.ROOT)),
                      "two requests are called '" + label + "'"));
      mapping
          .get("read-rate")
          .refuseIf(
              kind.readRate() > 0 && !kind.sendsHttp() && !kind.uses(Step.Kind.RESPOND),
              "the response has only a few bytes; give it a size with a step such as respond: 1MB");
      kinds.add(kind);
      Limits.check(
          item.location(), labels.size() - kinds.size(), Limits.FLOW_PARTS, "parts in all flows");
    }
    checkPercentages(list);
    return List.copyOf(kinds);
  }

  private static RequestKind kind(
      String name, Mapping mapping, References references, TemplateReader templates) {
    double weight = weight(mapping.get("weight", "1").scalar());
    if (mapping.has("http")) {
      var kind = RequestKind.of(name, weight, new HttpReader(templates).read(mapping.get("http")));
      HttpReader.checkReadable(kind.parts().getFirst(), mapping);
      return kind;
    }
    if (mapping.has("flow")) {
      Node flow = mapping.get("flow");
      flow.refuseIf(flow.items().isEmpty(), "the list of requests is empty");
      return RequestKind.of(name, weight, FlowReader.read(flow, templates, false));
    }
    Node steps = mapping.get("steps");
    steps.refuseIf(steps.isBlank(), "nothing follows; for a request with no work, write []");
    return new RequestKind(name, weight, StepReader.read(steps, references));
  }

  private static long readRate(Scalar scalar) {
    long rate =
        scalar
            .before("/s")
            .orElseThrow(() -> scalar.error(scalar.shown() + " is not a rate such as 100kB/s"))
            .read(Units::bytes);
    scalar.refuseOutside(rate == 0, "more than 0");
    return rate;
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

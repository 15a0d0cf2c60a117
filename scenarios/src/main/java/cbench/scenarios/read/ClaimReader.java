package cbench.scenarios.read;

import cbench.results.Claim;
import cbench.results.metrics.Metric;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Variant;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.expand.Variables;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads {@code expect}, and ties each claim to the measurements that will judge it. */
final class ClaimReader {
  private final List<Variant> variants;
  private final CellIndex cells;
  private final ContenderFilter only;
  private final EnvironmentVariables environment;
  private final boolean quick;

  /**
   * Reads claims about {@code variants}, before {@code only} narrows them.
   *
   * @param quick whether to accept a percentile that a round is too short to resolve
   */
  ClaimReader(
      List<Variant> variants,
      ContenderFilter only,
      EnvironmentVariables environment,
      boolean quick) {
    this.variants = variants;
    this.cells = new CellIndex(variants);
    this.only = only;
    this.environment = environment;
    this.quick = quick;
  }

  /** A claim that mentions a variable is made once for each of its values. */
  List<Claim> read(Node list) {
    var claims = new ArrayList<Claim>();
    int count = 0;
    for (Node item : list.items(Limits.CLAIMS, "expectations")) {
      for (Map<String, String> values : valuesMentionedIn(item)) {
        Limits.check(item.location(), ++count, Limits.CLAIMS, "expectations");
        Mapping claim =
            ScenarioKeys.CLAIM.read(environment.expand(Variables.substitute(item, values)));
        claim(claim, values).ifPresent(claims::add);
      }
    }
    return List.copyOf(claims);
  }

  private Set<Map<String, String>> valuesMentionedIn(Node item) {
    Set<String> used = Variables.usedIn(item);
    var combinations = new LinkedHashSet<Map<String, String>>();
    for (Variant variant : variants) {
      var values = new LinkedHashMap<>(variant.variables());
      if (values.keySet().containsAll(used)) {
        values.keySet().retainAll(used);
      }
      combinations.add(values);
    }
    return combinations;
  }

  /** Returns nothing if the claim is about a contender that {@code only} leaves out. */
  private Optional<Claim> claim(Mapping claim, Map<String, String> values) {
    Scalar key = claim.required("metric").scalar();
    Metric metric = Metric.named(key.choice("metric", Metric.keys())).orElseThrow();
    Scalar words = claim.required("claim").scalar().notSecret();
    words.refuseIf(words.isBlank(), "say in words what is expected");
    ClaimBounds bounds = ClaimBounds.read(claim, metric);
    CellSpec cell = select(claim, metric, key).preferring(values).single(claim);
    Claim.Selector subject = selector(cell, claim.get("request"), metric);
    CellSpec other = cell;
    Claim.Selector over = null;
    if (claim.has("over")) {
      Mapping mapping = ScenarioKeys.OVER.read(claim.get("over"));
      other = select(mapping, metric, mapping).inheriting(cell).single(mapping);
      over = selector(other, mapping.find("request").orElse(claim.get("request")), metric);
      mapping.refuseIf(
          over.equals(subject), "this is the claim's own measurement; say what differs");
    }
    if (!only.keeps(cell.contender()) || !only.keeps(other.contender())) {
      return Optional.empty();
    }
    MetricCheck.check(key, metric, cell, subject.request(), quick);
    if (over != null) {
      MetricCheck.check(key, metric, other, over.request(), quick);
    }
    return Optional.of(
        new Claim(words.value(), metric.key(), subject, over, bounds.atLeast(), bounds.atMost()));
  }

  private ClaimSelection select(Mapping selector, Metric metric, Node node) {
    return new ClaimSelection(cells, selector, environment).having(metric, node);
  }

  private static Claim.Selector selector(CellSpec cell, Node request, Metric metric) {
    String kind = null;
    if (!request.isBlank()) {
      List<String> kinds = cell.variant().requests().stream().flatMap(RequestKind::labels).toList();
      List<String> choices = Stream.concat(kinds.stream(), Stream.of("all")).toList();
      String name = request.scalar().choice("request", choices);
      kind = kinds.contains(name) ? name : null;
    }
    boolean unmeasured = kind != null && !metric.perRequestKind();
    request.refuseIf(
        unmeasured, metric.key() + " is measured for the whole server, not by request");
    return new Claim.Selector(
        cell.contender().name(), cell.variant().variables(), cell.point(), kind);
  }
}

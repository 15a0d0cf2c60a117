package cbench.scenarios.read;

import cbench.results.Claim;
import cbench.results.metrics.Metric;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Variant;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.expand.Variables;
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
public final class ClaimReader {
  public static final List<String> OVER_KEYS = List.of("contender", "at", "request");
  public static final List<String> KEYS =
      List.of(
          "claim",
          "contender",
          "at",
          "request",
          "metric",
          "at-most",
          "at-least",
          "between",
          "over");

  private final List<Variant> variants;
  private final MeasurementIndex cells;
  private final ContenderFilter only;
  private final EnvironmentVariables environment;
  private final boolean miniature;

  /**
   * Reads claims about {@code variants}, before {@code only} narrows them.
   *
   * @param miniature whether to accept a percentile that a round is too short to resolve
   */
  ClaimReader(
      List<Variant> variants,
      ContenderFilter only,
      EnvironmentVariables environment,
      boolean miniature) {

    this.variants = variants;
    this.cells = new MeasurementIndex(variants);
    this.only = only;
    this.environment = environment;
    this.miniature = miniature;
  }

  /** A claim that mentions a variable is made once for each of its values. */
  List<Claim> read(Node list) {
    Limits.check(list.place(), list.items().size(), Limits.EXPECTATIONS, "expectations");
    var expectations = new ArrayList<Claim>();
    int count = 0;
    for (Node item : list.items()) {
      for (Map<String, String> values : valuesMentionedIn(item)) {
        Limits.check(item.place(), ++count, Limits.EXPECTATIONS, "expectations");
        Mapping claim = environment.expand(Variables.substitute(item, values)).fields(KEYS);
        claim(claim, values).ifPresent(expectations::add);
      }
    }
    return List.copyOf(expectations);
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

  private Optional<Claim> claim(Mapping claim, Map<String, String> values) {
    Metric metric =
        Metric.named(claim.required("metric").text().choice("metric", Metric.keys())).orElseThrow();
    Scalar words = claim.required("claim").text().notSecret();
    if (words.isBlank()) {
      throw words.error("say in words what is expected");
    }
    ClaimBounds bounds = ClaimBounds.read(claim, metric);
    MeasurementSpec cell =
        select(claim, metric, claim.get("metric")).preferring(values).only(claim);
    Claim.Selector subject = selector(cell, claim.get("request"), metric);
    MeasurementSpec other = cell;
    Claim.Selector over = null;
    if (claim.has("over")) {
      Mapping fields = claim.get("over").fields(OVER_KEYS);
      other = select(fields, metric, fields).inheriting(cell).only(fields);
      over = selector(other, fields.find("request").orElse(claim.get("request")), metric);
      if (over.equals(subject)) {
        throw fields.error("this is the claim's own measurement; say what differs");
      }
    }
    if (!only.keeps(cell.contender()) || !only.keeps(other.contender())) {
      return Optional.empty();
    }
    MetricCheck.check(claim.get("metric"), metric, cell, subject.request(), miniature);
    if (over != null) {
      MetricCheck.check(claim.get("metric"), metric, other, over.request(), miniature);
    }
    return Optional.of(
        new Claim(words.value(), metric.key(), subject, over, bounds.atLeast(), bounds.atMost()));
  }

  private ClaimSelection select(Mapping selector, Metric metric, Node place) {
    return new ClaimSelection(cells, selector, environment).having(metric, place);
  }

  private static Claim.Selector selector(MeasurementSpec cell, Node request, Metric metric) {
    String kind = null;
    if (!request.isBlank()) {
      List<String> kinds = cell.variant().requests().stream().map(RequestKind::name).toList();
      String name =
          request
              .text()
              .choice("request", Stream.concat(kinds.stream(), Stream.of("all")).toList());
      kind = kinds.contains(name) ? name : null;
    }
    if (kind != null && !metric.perRequestKind()) {
      throw request.error(metric.key() + " is measured for the whole server, not by request");
    }
    return new Claim.Selector(
        cell.contender().name(), cell.variant().variables(), cell.point(), kind);
  }
}

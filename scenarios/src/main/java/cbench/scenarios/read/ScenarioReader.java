package cbench.scenarios.read;

import cbench.api.Description;
import cbench.results.Claim;
import cbench.results.LatencyTarget;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Scenario;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.Variant;
import cbench.scenarios.Workload;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.expand.Variables;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.PlainData;
import cbench.scenarios.yaml.Scalar;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a scenario's data into a validated {@link Scenario}. */
public final class ScenarioReader {

  public static final List<String> KEYS =
      List.of(
          "name",
          "description",
          "seed",
          "rounds",
          "server",
          "backend",
          "backends",
          "vary",
          "contenders",
          "requests",
          "load",
          "capacity",
          "expect",
          "only",
          "miniature");

  public static final List<String> SERVER_KEYS = List.of("cores");

  private static final String WITHOUT_CLAIMS =
      "\nTo run without the expectations, add --set expect=";

  private final Mapping file;
  private final List<Description> models;
  private final EnvironmentVariables environment;
  private final ContenderFilter only;

  ScenarioReader(Mapping data, List<Description> models, EnvironmentVariables environment) {
    refuseStray(data, "load", LoadReader.KEYS);
    refuseStray(data, "vary", data.get("vary").fields().entries().keySet());
    this.file = data.fields(KEYS);
    this.models = models;
    this.environment = environment;
    this.only = new ContenderFilter(file.get("only"));
  }

  /** Reads the data, which {@code --set} has changed if it is {@code overridden}. */
  Scenario parse(boolean overridden) {
    String name = file.required("name").text().name();
    long seed = constant(file.get("seed", "1")).text().whole();
    int rounds = constant(file.get("rounds", "3")).text().count(1, Limits.ROUNDS);
    Scalar mark = file.get("miniature", "false").text();
    boolean miniature = !mark.value().equalsIgnoreCase("false");
    Node target = constant(file.get("capacity"));
    LatencyTarget capacity = file.has("capacity") ? CapacityReader.read(target) : null;

    Mapping template = Variables.template(file);
    List<Variant> all = variants(template);
    if (!miniature) {
      UnusedCheck.refuseVariables(file.get("vary"), template);
    } else if (!mark.value().equalsIgnoreCase("true")) {
      Duration window = LoadReader.window(mark);
      all = all.stream().map(variant -> QuickVariant.of(variant, window)).toList();
    }
    long cells =
        all.stream().mapToLong(v -> (long) v.contenders().size() * v.load().points().size()).sum();
    Limits.check(
        file.place(),
        cells * rounds,
        Limits.MEASUREMENTS,
        "measurements (variants x contenders x load points x rounds)");

    var expectations = new ClaimReader(all, only, environment, miniature);
    List<Variant> kept = only.apply(all);
    if (capacity != null) {
      kept.forEach(variant -> CapacityReader.check(capacity, target, variant));
    }
    List<Claim> claims;
    try {
      claims = expectations.read(file.get("expect"));
    } catch (ScenarioException e) {
      throw overridden ? new ScenarioException(e.getMessage() + WITHOUT_CLAIMS) : e;
    }

    return new Scenario(
        name,
        file.get("description").text().value(),
        seed,
        rounds,
        kept,
        claims,
        capacity,
        miniature,
        null,
        environment.secrets(),
        PlainData.of(file));
  }

  /** A lost indent, or {@code --set duration=1s}, leaves a key of {@code section} at the top. */
  private static void refuseStray(Mapping data, String section, Collection<String> keys) {
    for (String key : keys) {
      // Both a load and a backend have 'connections', so that one gets no advice.
      if (data.has(key) && !KEYS.contains(key) && !BackendReader.KEYS.contains(key)) {
        throw data.get(key)
            .error(
                "this belongs under '%s', and in --set is %s.%s".formatted(section, section, key));
      }
    }
  }

  private Node constant(Node node) {
    if (!Variables.usedIn(node).isEmpty()) {
      throw node.error("this is the same for the whole run, so it can't use a 'vary' variable");
    }
    return environment.expand(node);
  }

  private List<Variant> variants(Mapping template) {
    Node vary = file.get("vary");
    List<Map<String, String>> combinations = Variables.combinations(vary);
    Limits.check(
        vary.place(),
        template.size() * combinations.size(),
        Limits.VARIED_VALUES,
        "values in all variants together");
    var contenders = new ContenderReader(models, only);
    var variants = new LinkedHashMap<Variant, Mapping>();
    List<Map<String, String>> labels = vary.isBlank() ? combinations : Variables.labels(file);
    for (int i = 0; i < combinations.size(); i++) {
      Mapping data =
          environment.expand(Variables.substitute(template, combinations.get(i))).fields();
      variants.put(variant(labels.get(i), data, contenders), data);
    }
    List<Variant> all = List.copyOf(variants.keySet());
    variants.forEach(new UnusedCheck(all)::refuseDependencies);
    return all;
  }

  private Variant variant(Map<String, String> variables, Mapping data, ContenderReader contenders) {
    Node entrants = data.required("contenders");
    var references = new References(BackendReader.read(data));
    List<RequestKind> requests = RequestReader.read(data.required("requests"), references);
    Optional<Node> cores = data.get("server").fields(SERVER_KEYS).find("cores");
    boolean search = file.has("capacity");
    return new Variant(
        variables,
        cores.map(n -> n.text().count(1, Limits.CORES)).orElse(null),
        references.dependencies(),
        contenders.read(entrants, requests),
        requests,
        LoadReader.read(
            search ? data.get("load") : data.required("load"), new Workload(requests), search));
  }
}

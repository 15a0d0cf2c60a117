package cbench.scenarios.read;

import cbench.api.Description;
import cbench.results.Claim;
import cbench.results.LatencyTarget;
import cbench.scenarios.FlowPart;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Scenario;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.Variant;
import cbench.scenarios.Workload;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.expand.Variables;
import cbench.scenarios.keys.ScenarioKeys;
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

/** Turns a scenario's data into a validated {@link Scenario}. */
final class ScenarioReader {
  private static final String WITHOUT_CLAIMS =
      "\nTo run without the expectations, add --set expect=";

  private final Mapping file;
  private final List<Description> models;
  private final EnvironmentVariables environment;
  private final ContenderFilter only;

  ScenarioReader(Mapping data, List<Description> models, EnvironmentVariables environment) {
    refuseStray(data, "load", ScenarioKeys.LOAD.names());
    refuseStray(data, "vary", data.get("vary").mapping().keys());
    this.file = ScenarioKeys.SCENARIO.read(data);
    this.models = models;
    this.environment = environment;
    this.only = new ContenderFilter(file.get("only"));
  }

  /** Reads the data, which {@code --set} has changed if it is {@code overridden}. */
  Scenario read(boolean overridden) {
    String name = file.required("name").scalar().name();
    long seed = constant(file.get("seed", "1")).scalar().whole();
    int rounds = constant(file.get("rounds", "3")).scalar().count(1, Limits.ROUNDS);
    Scalar tieBreak = constant(file.get("tie-break", "false")).scalar();
    Scalar mark = file.get("miniature", "false").scalar();
    boolean quick = !mark.value().equalsIgnoreCase("false");
    Node target = constant(file.get("capacity"));
    LatencyTarget capacity = file.has("capacity") ? CapacityReader.read(target) : null;

    Mapping template = Variables.template(file);
    List<Variant> all = variants(template);
    if (!quick) {
      UnusedCheck.refuseVariables(file.get("vary"), template);
    } else if (!mark.value().equalsIgnoreCase("true")) {
      Duration window = LoadReader.window(mark);
      all = all.stream().map(variant -> QuickVariant.of(variant, window)).toList();
    }
    long cells =
        all.stream().mapToLong(v -> (long) v.contenders().size() * v.load().points().size()).sum();
    String counted = "measurements (variants x contenders x load points x rounds)";
    Limits.check(file.location(), cells * rounds, Limits.MEASUREMENTS, counted);

    var claimReader = new ClaimReader(all, only, environment, quick);
    List<Variant> kept = only.apply(all);
    if (capacity != null) {
      kept.forEach(variant -> CapacityReader.check(capacity, target, variant));
    }
    List<Claim> claims;
    try {
      claims = claimReader.read(file.get("expect"));
    } catch (ScenarioException e) {
      throw overridden ? new ScenarioException(e.getMessage() + WITHOUT_CLAIMS) : e;
    }

    return new Scenario(
        name,
        file.get("description").scalar().value(),
        seed,
        rounds,
        Boolean.parseBoolean(tieBreak.choice("value", List.of("true", "false"))),
        kept,
        claims,
        capacity,
        quick,
        null,
        environment.secrets(),
        PlainData.of(file));
  }

  /** A lost indent, or {@code --set duration=1s}, leaves a key of {@code section} at the top. */
  private static void refuseStray(Mapping data, String section, Collection<String> keys) {
    for (String key : keys) {
      // A stray 'connections' may as well be a backend's, and so gets no advice.
      boolean known = ScenarioKeys.SCENARIO.has(key) || key.equals("connections");
      String advice =
          "this belongs under '" + section + "', and in --set is " + section + "." + key;
      data.get(key).refuseIf(data.has(key) && !known, advice);
    }
  }

  private Node constant(Node node) {
    boolean varies = !Variables.usedIn(node).isEmpty();
    node.refuseIf(varies, "this is the same for the whole run, so it can't use a 'vary' variable");
    return environment.expand(node);
  }

  private List<Variant> variants(Mapping template) {
    Node vary = file.get("vary");
    List<Map<String, String>> combinations = Variables.combinations(vary);
    long values = template.size() * combinations.size();
    Limits.check(vary.location(), values, Limits.VARIED_VALUES, "values in all variants together");
    var contenders = new ContenderReader(models, only, environment);
    var variants = new LinkedHashMap<Variant, Mapping>();
    List<Map<String, String>> labels = vary.isBlank() ? combinations : Variables.labels(file);
    for (int i = 0; i < combinations.size(); i++) {
      Mapping data =
          environment.expand(Variables.substitute(template, combinations.get(i))).mapping();
      variants.put(variant(labels.get(i), data, contenders), data);
    }
    List<Variant> all = List.copyOf(variants.keySet());
    variants.forEach(new UnusedCheck(all)::refuseDependencies);
    return all;
  }

  private Variant variant(Map<String, String> variables, Mapping data, ContenderReader contenders) {
    Node contenderList = data.required("contenders");
    var references = new References(BackendReader.read(data));
    var files = new DataReader(data.get("data"));
    var templates = new TemplateReader(environment, files);
    List<FlowPart> prepare = FlowReader.read(data.get("prepare"), templates, true);
    List<RequestKind> requests =
        RequestReader.read(data.required("requests"), references, templates);
    data.get("prepare")
        .refuseIf(
            !prepare.isEmpty() && !requests.getFirst().sendsHttp(),
            "this goes with 'http' requests, and these have 'steps'");
    Mapping server = ScenarioKeys.SERVER.read(data.get("server"));
    boolean search = file.has("capacity");
    return new Variant(
        variables,
        server.find("cores").map(n -> n.scalar().count(1, Limits.CORES)).orElse(null),
        server.get("instances", "1").scalar().count(1, Limits.INSTANCES),
        references.dependencies().withData(files.files()).withPrepare(prepare),
        contenders.read(contenderList, requests),
        requests,
        LoadReader.read(
            search ? data.get("load") : data.required("load"), new Workload(requests), search));
  }
}

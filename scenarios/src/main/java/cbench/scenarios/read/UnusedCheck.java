package cbench.scenarios.read;

import cbench.scenarios.BackendSpec;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.Variant;
import cbench.scenarios.expand.Variables;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Refuses what could have no effect, because a report would show it as something that the
 * contenders withstood or did not depend on.
 */
final class UnusedCheck {
  /** Names in lower case. */
  private final Set<String> called = new HashSet<>();

  private final boolean queries;

  /** What any one of the {@code variants} uses counts as used. */
  UnusedCheck(List<Variant> variants) {
    for (Variant variant : variants) {
      List<BackendSpec> backends = variant.dependencies().backends();
      IntStream.range(0, backends.size())
          .filter(variant::mayCall)
          .forEach(i -> called.add(backends.get(i).name().toLowerCase(Locale.ROOT)));
    }
    queries = variants.stream().anyMatch(v -> !v.dependencies().statements().isEmpty());
  }

  static void refuseVariables(Node vary, Mapping template) {
    Set<String> used = Variables.usedIn(template);
    for (Map.Entry<String, Node> variable : vary.fields().entries().entrySet()) {
      if (!used.contains(variable.getKey())) {
        throw variable.getValue().error("nothing that runs uses ${" + variable.getKey() + "}");
      }
    }
  }

  /** {@code file} is the data from which {@code variant} was read. */
  void refuseDependencies(Variant variant, Mapping file) {
    for (BackendSpec backend : variant.dependencies().backends()) {
      refuseBackend(backend, variant.load(), BackendReader.keysOf(backend.name(), file));
    }
    Mapping main = file.get("backend").fields();
    for (String key : List.of("postgres", "setup")) {
      if (!queries && !main.get(key).items().isEmpty()) {
        throw main.get(key).error("only 'sql' steps use PostgreSQL, and there are none");
      }
    }
  }

  private void refuseBackend(BackendSpec backend, LoadPlan load, Node keys) {
    BackendSpec.Stall stall = backend.stall();
    if (!called.contains(backend.name().toLowerCase(Locale.ROOT))) {
      if (!backend.name().equals(BackendSpec.DEFAULT)) {
        throw keys.error(
            "no step calls this backend; remove it, or add wait: {backend: %s, for: 5ms}"
                .formatted(backend.name()));
      }
      if (backend.errors() > 0 || stall != null) {
        throw keys.error("'errors' and 'stall' act on 'wait' and 'block' steps, and none calls it");
      }
    }
    if (stall != null && load.points().stream().noneMatch(point -> load.meets(point, stall))) {
      Node at = keys.fields().get("stall").fields().get("at");
      throw at.error(
          at.shown()
              + " is after every window with requests has ended; it counts from their start");
    }
  }
}

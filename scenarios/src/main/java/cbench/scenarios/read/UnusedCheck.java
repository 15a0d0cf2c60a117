package cbench.scenarios.read;

import static java.util.stream.Collectors.toSet;

import cbench.scenarios.BackendSpec;
import cbench.scenarios.Contender;
import cbench.scenarios.DataFile;
import cbench.scenarios.LoadPlan;
import cbench.scenarios.Variant;
import cbench.scenarios.expand.Variables;
import cbench.scenarios.keys.ScenarioKeys;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Refuses what could have no effect, because a report would show it as something that the
 * contenders withstood or did not depend on.
 */
final class UnusedCheck {
  /** This holds the names of the backends that some variant calls, in lower case. */
  private final Set<String> called = new HashSet<>();

  private final boolean queries;

  /** This holds the names of the data files that some variant draws from. */
  private final Set<String> drawn;

  /** Whatever any one of the {@code variants} uses counts as used. */
  UnusedCheck(List<Variant> variants) {
    for (Variant variant : variants) {
      List<BackendSpec> backends = variant.dependencies().backends();
      IntStream.range(0, backends.size())
          .filter(variant::mayCall)
          .forEach(i -> called.add(backends.get(i).name().toLowerCase(Locale.ROOT)));
    }
    queries = variants.stream().anyMatch(UnusedCheck::usesPostgres);
    drawn =
        variants.stream()
            .flatMap(variant -> variant.dependencies().data().stream())
            .filter(file -> !file.columns().isEmpty())
            .map(DataFile::name)
            .collect(toSet());
  }

  private static boolean usesPostgres(Variant variant) {
    return !variant.dependencies().statements().isEmpty()
        || variant.contenders().stream()
            .anyMatch(c -> c instanceof Contender.Command command && command.usesPostgres());
  }

  static void refuseVariables(Node vary, Mapping template) {
    Set<String> used = Variables.usedIn(template);
    for (String name : vary.mapping().keys()) {
      Node values = vary.mapping().get(name);
      values.refuseIf(!used.contains(name), "nothing that runs uses ${" + name + "}");
    }
  }

  /**
   * Refuses an unused backend, database or file of {@code variant}, which was read from {@code
   * file}.
   */
  void refuseDependencies(Variant variant, Mapping file) {
    for (BackendSpec backend : variant.dependencies().backends()) {
      refuseBackend(backend, variant.load(), BackendReader.keysOf(backend.name(), file));
    }
    Mapping main = file.get("backend").mapping();
    for (String key : ScenarioKeys.DATABASE.names()) {
      boolean unused = !queries && !main.get(key).items().isEmpty();
      main.get(key)
          .refuseIf(unused, "only 'sql' steps and ${postgres} use PostgreSQL, and there are none");
    }
    file.get("data")
        .mapping()
        .entries()
        .forEach(
            (name, node) ->
                node.refuseIf(
                    !drawn.contains(name),
                    "no request uses a column of it, as in ${" + name + ".id}"));
  }

  private void refuseBackend(BackendSpec backend, LoadPlan load, Node keys) {
    BackendSpec.Stall stall = backend.stall();
    if (!called.contains(backend.name().toLowerCase(Locale.ROOT))) {
      String advice = "remove it, or add wait: {backend: %s, for: 5ms}".formatted(backend.name());
      boolean named = !backend.name().equals(BackendSpec.DEFAULT);
      keys.refuseIf(named, "no step calls this backend; " + advice);
      keys.refuseIf(
          backend.errors() > 0 || stall != null,
          "'errors' and 'stall' act on 'wait' and 'block' steps, and none calls it");
    }
    boolean sqlPool = queries && backend.name().equals(BackendSpec.DEFAULT);
    keys.mapping()
        .get("pool-timeout")
        .refuseIf(
            backend.poolTimeoutNanos() != null && backend.pool() == null && !sqlPool,
            "this needs a 'pool' to wait for");
    keys.refuseIf(
        (backend.pool() != null || backend.timeoutNanos() != null)
            && !sqlPool
            && !called.contains(backend.name().toLowerCase(Locale.ROOT)),
        "'pool' and 'timeout' act on the steps that call it, and there are none");
    if (stall != null && load.points().stream().noneMatch(point -> load.meets(point, stall))) {
      Node at = keys.mapping().get("stall").mapping().get("at");
      String complaint =
          " is after every window with requests has ended; it counts from their start";
      throw at.error(at.shown() + complaint);
    }
  }
}

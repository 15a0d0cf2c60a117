package cbench.harness.importing;

import cbench.harness.traces.Span;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.yaml.Limits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each peer the name of a backend. If there are too many, those with the least time share
 * one.
 */
final class BackendNames {
  private static final String OTHER = "other";

  private final Map<Span.Peer, String> names = new HashMap<>();
  private final Map<String, Boolean> databases = new LinkedHashMap<>();

  BackendNames(List<TracedRequest> requests) {
    var nanos = new LinkedHashMap<Span.Peer, Long>();
    requests.forEach(
        request ->
            request.calls().forEach(call -> nanos.merge(call.peer(), call.nanos(), Long::sum)));
    var taken =
        new HashSet<>(Set.of(BackendSpec.DEFAULT, StepWriter.OWN_TIME, "true", "false", "null"));
    nanos.entrySet().stream()
        .sorted(Map.Entry.<Span.Peer, Long>comparingByValue().reversed())
        .limit(Limits.BACKENDS - 2)
        .forEach(
            each -> {
              String base = ScenarioText.key(each.getKey().name());
              String name = base;
              for (int n = 2; !taken.add(name); n++) {
                name = base + "-" + n;
              }
              names.put(each.getKey(), name);
              databases.put(name, each.getKey().database());
            });
    databases.putIfAbsent(OTHER, false);
  }

  String of(Span.Peer peer) {
    return names.getOrDefault(peer, OTHER);
  }

  /** Returns whether each is a database, with the one that takes most time first. */
  Map<String, Boolean> all() {
    return databases;
  }
}

package cbench.benchmark;

import cbench.api.Model;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.harness.plan.ModelRegistry;
import cbench.results.Load;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Measures the costs by which models describe themselves to a prediction. */
final class OverheadRows {
  private static final int CALLS = 4;
  private static final String COMMON =
      "server: {cores: 1}\nrounds: 1\nload: {users: [1, 64], duration: 1s}\n";

  private OverheadRows() {}

  static List<Row> measure(Workspace workspace) throws IOException {
    List<String> names = Workspace.models();
    Results results =
        workspace.runScenario(
            "overheads",
            COMMON
                + "vary: {calls: [0%%, 100%%]}\ncontenders: %s\nrequests: [steps: [maybe: {chance: '${calls}', steps: %s}]]"
                    .formatted(names, Collections.nCopies(CALLS, "wait: 0")));
    var rows = new ArrayList<Row>();
    for (String name : names) {
      Model model = ModelRegistry.installed().named(name);
      Overhead described = model.overhead(Options.of(model.describe(), Map.of(), 1));
      double empty = mean(results, name, "0%", 64, Metric.CPU_PER_REQUEST);
      double calling = mean(results, name, "100%", 64, Metric.CPU_PER_REQUEST);
      double wake =
          (mean(results, name, "100%", 1, Metric.CPU_PER_REQUEST) - calling) / (1 + CALLS);
      double outside =
          1e3 * mean(results, name, "0%", 1, Metric.MEAN)
              - mean(results, name, "0%", 1, Metric.CPU_PER_REQUEST);
      rows.add(
          Target.none(" µs")
              .judge(
                  "CPU for an empty request, `" + name + "`",
                  empty,
                  Row.format(
                      "%s µs for a call, and %s to wake; described as %s, %s and %s; %s µs outside the server",
                      (calling - empty) / CALLS,
                      wake,
                      described.requestMicros(),
                      described.callMicros(),
                      described.wakeMicros(),
                      outside)));
    }
    Results large =
        workspace.runScenario(
            "bytes", COMMON + "contenders: reactor\nrequests: [steps: [respond: 1MB]]");
    rows.add(
        Target.none(" ns")
            .judge("CPU for a byte of a response", RunRows.cpuMicros(large, "reactor") / 1e3, ""));
    return rows;
  }

  private static double mean(Results results, String name, String calls, int users, Metric metric) {
    return RunRows.mean(
        results,
        m ->
            m.contender().equals(name)
                && m.variables().containsValue(calls)
                && m.load().equals(new Load.Users(users)),
        m -> metric.read(m, null));
  }
}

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
import java.util.List;
import java.util.Map;

/** Measures the costs by which models describe themselves to a prediction. */
final class OverheadRows {
  /** Requests without any work would be read and answered in batches, which real ones are not. */
  private static final String REQUESTS =
      "requests: [steps: [cpu: 100us, maybe: {chance: '${calls}', steps: [wait: 200us]}, cpu: 100us]]";

  private static final String COMMON =
      "server: {cores: 1}\nrounds: 1\nload: {users: [1, 32], duration: 1s}\n";

  private OverheadRows() {}

  static List<Row> measure(Workspace workspace) throws IOException {
    List<String> names = Workspace.models();
    Results results =
        workspace.runScenario(
            "overheads",
            COMMON + "vary: {calls: [0%, 100%]}\ncontenders: " + names + "\n" + REQUESTS);
    var rows = new ArrayList<Row>();
    for (String name : names) {
      Model model = ModelRegistry.installed().named(name);
      Overhead described = model.overhead(Options.of(model.describe(), Map.of(), 1));
      double alone = overheadMicros(results, name, "0%", 32);
      double calling = overheadMicros(results, name, "100%", 32);
      double wake = (overheadMicros(results, name, "100%", 1) - calling) / 2;
      double outside =
          1e3 * mean(results, name, "0%", 1, Metric.MEAN)
              - mean(results, name, "0%", 1, Metric.CPU_PER_REQUEST);
      rows.add(
          Target.none(" µs")
              .judge(
                  "Overhead of a request, `" + name + "`",
                  alone,
                  Row.format(
                      "%s µs for a call, and %s to wake; described as %s, %s and %s; %s µs outside the server",
                      calling - alone,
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

  private static double overheadMicros(Results results, String name, String calls, int users) {
    double overhead = mean(results, name, calls, users, Metric.OVERHEAD);
    return mean(results, name, calls, users, Metric.CPU_PER_REQUEST)
        * overhead
        / (overhead + mean(results, name, calls, users, Metric.USEFUL));
  }
}

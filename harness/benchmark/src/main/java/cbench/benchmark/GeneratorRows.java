package cbench.benchmark;

import cbench.harness.rig.FixedDelayServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Compares the generator with other load tools, all watched from outside in the same way. */
final class GeneratorRows {
  private static final int MANY_CONNECTIONS = 10_000;

  private GeneratorRows() {}

  static List<Row> latency(Workspace workspace) throws IOException {
    try (var tools = new ToolComparison(workspace, "wrk2");
        var server = new FixedDelayServer(workspace.serverCore(), Duration.ofMillis(2))) {
      // The server's own code must be compiled before it can keep time.
      CommandLineTool.ours(workspace).start(server, 20_000, 64, 2).await();
      tools.measure(
          Benchmark.ROUNDS,
          tool -> {
            LoadTool.Running load = tool.start(server, 1000, 10, 3);
            server.takeMedianMicros();
            return load.await() - server.takeMedianMicros();
          });
      String what = "Median latency error, 2 ms server, 1,000/s";
      double error = Math.abs(tools.mean("cbench"));
      return List.of(Target.atMost(50, 15, " µs").judge(what, error, tools.peers(" µs")));
    }
  }

  static List<Row> memory(Workspace workspace) throws IOException {
    try (var tools = new ToolComparison(workspace, "wrk");
        var server = new FixedDelayServer(workspace.serverCore(), Duration.ZERO)) {
      var early = new ArrayList<Double>();
      tools.measure(
          1,
          tool -> {
            boolean ours = tool.name().equals("cbench");
            LoadTool.Running load = startFlatOut(server, tool, MANY_CONNECTIONS, ours ? 21 : 6);
            Benchmark.pause(Duration.ofSeconds(5));
            if (ours) {
              early.add(load.peakMb());
              Benchmark.pause(Duration.ofSeconds(15));
            }
            double peak = load.peakMb();
            load.await();
            return peak;
          });
      double peak = tools.mean("cbench");
      return List.of(
          Target.atMost(200, 200, " MB")
              .judge("Generator's memory, 10,000 connections", peak, tools.peers(" MB")),
          Target.atMost(1.05, 1.05, "×")
              .judge("The same after 20 s, over that after 5 s", peak / early.getFirst(), ""));
    }
  }

  private static LoadTool.Running startFlatOut(
      FixedDelayServer server, LoadTool tool, int connections, int seconds) throws IOException {
    return tool.start(server, 0, connections, seconds).awaitRequests(server::answered);
  }
}

package cbench.benchmark;

import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares the generator's cost with wrk's against nginx, for each kind of response and connection.
 */
final class PathRows {
  private static final int CONNECTIONS = 64;
  private static final int SECONDS = 6;
  private static final int LARGE_BYTES = 100_000;

  private record Case(String what, String path, List<String> options, Target target) {
    Case(String what, String path, double must, double aim, String... options) {
      this(what, path, List.of(options), Target.atLeast(must, aim, "× wrk"));
    }
  }

  private PathRows() {}

  static List<Row> plain(Workspace workspace) throws IOException {
    return measure(
        workspace,
        false,
        new Case(
            "Generator's requests per CPU-second, with the same small response each time",
            "/small",
            1.1,
            1.25),
        new Case("The same with a request id in each response's head", "/id", 1, 1.2),
        new Case("The same with responses of 100 kB", "/large", 1, 1.2));
  }

  static List<Row> reconnecting(Workspace workspace) throws IOException {
    return measure(
        workspace,
        false,
        new Case(
            "The same with a new connection for each request",
            "/small",
            0.95,
            1.1,
            "-H",
            "Connection: close"));
  }

  static List<Row> tls(Workspace workspace) throws IOException {
    return measure(
        workspace,
        true,
        new Case("The same over TLS, with small responses", "/small", 1, 1.2),
        new Case("The same over TLS, with responses of 100 kB", "/large", 1, 1.2));
  }

  private static List<Row> measure(Workspace workspace, boolean tls, Case... cases)
      throws IOException {
    if (Installation.program("wrk").isEmpty()) {
      throw new CannotMeasure("wrk is not on the PATH");
    }
    Path large = Files.write(workspace.folder().resolve("large"), new byte[LARGE_BYTES]);
    CommandLineTool ours = CommandLineTool.ours(workspace);
    var rows = new ArrayList<Row>();
    try (var nginx =
        new Nginx(
            workspace,
            tls,
            """
        location /small { return 200 ok; }
        location /id { add_header X-Request-Id $request_id; return 200 ok; }
        location /large { sendfile on; open_file_cache max=1; alias "%s"; }"""
                .formatted(large))) {
      for (Case each : cases) {
        try (var tools = new ToolComparison(List.of(ours, CommandLineTool.wrk(workspace, "wrk")))) {
          tools.measure(
              Benchmark.ROUNDS,
              tool -> {
                // wrk never checks a certificate.
                List<String> options =
                    tls && tool.equals(ours) ? List.of("--insecure") : each.options;
                return ((CommandLineTool) tool)
                    .start(nginx.url() + each.path, options, CONNECTIONS, SECONDS)
                    .awaitRequests(nginx::answered)
                    .thousandsPerCpuSecond(nginx::answered);
              });
          double own = tools.mean("cbench");
          rows.add(
              each.target.judge(
                  each.what,
                  own / tools.mean("wrk"),
                  Row.format("cbench %sk; %s", own, tools.peers("k"))));
        }
      }
    }
    return rows;
  }
}

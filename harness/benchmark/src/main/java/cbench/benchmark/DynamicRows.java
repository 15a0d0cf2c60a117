package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import cbench.harness.Installation;
import cbench.harness.dynamic.Values;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.RequestMix;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Template;
import cbench.scenarios.read.CommandLineRequest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Measures what requests with values and checks cost the generator, beside tools that do likewise.
 */
final class DynamicRows {
  private static final int CONNECTIONS = 64;
  private static final int SECONDS = 6;
  private static final int ROWS = 100_000;
  private static final String PATH = "/people/${people.name}/orders";
  private static final String HEADER = "Content-Type: application/json";
  private static final String BODY = "{\"id\": \"${uuid}\", \"n\": ${seq}}";

  private DynamicRows() {}

  static List<Row> measure(Workspace workspace) throws IOException {
    Path people =
        Files.writeString(
            workspace.folder().resolve("people.csv"),
            IntStream.range(0, ROWS)
                .mapToObj(i -> "person-" + i + "\n")
                .collect(joining("", "name\n", "")));
    return List.of(values(workspace, people), checks(workspace, people));
  }

  private static Row values(Workspace workspace, Path people) throws IOException {
    if (Installation.program("wrk").isEmpty()) {
      return Row.failed("dynamic", "wrk is not on the PATH");
    }
    Path script = Files.writeString(workspace.folder().resolve("orders.lua"), script(people));
    CommandLineTool ours = CommandLineTool.ours(workspace);
    CommandLineTool wrk = CommandLineTool.wrk(workspace, "wrk");
    try (var tools = new ToolComparison(List.of(ours, wrk));
        var nginx = new Nginx(workspace, false, "location / { return 200 ok; }")) {
      tools.measure(
          Benchmark.ROUNDS,
          tool ->
              (tool.equals(ours)
                      ? ours.start(
                          nginx.url() + PATH,
                          List.of("--data", people.toString(), "-H", HEADER, "--body", BODY),
                          CONNECTIONS,
                          SECONDS)
                      : wrk.start(
                          nginx.url(), List.of("-s", script.toString()), CONNECTIONS, SECONDS))
                  .awaitRequests(nginx::answered)
                  .thousandsPerCpuSecond(nginx::answered));
      return row(
          tools, "wrk", 1, 1.3, "The same with a data row, a UUID and a number in each request");
    }
  }

  private static Row checks(Workspace workspace, Path people) throws IOException {
    // The checked field comes last, so that neither tool can stop reading early.
    String order =
        IntStream.range(0, 13)
            .mapToObj(
                i ->
                    "{\"sku\":\"SKU-1000%02d\",\"name\":\"Item number %d\",\"quantity\":%d,\"price\":19.99}"
                        .formatted(i, i, i + 1))
            .collect(
                joining(
                    ",",
                    "{\"id\":\"0c5f3d9e-7a41-4b8e-9c26-5d1f8e3a7b90\",\"items\":[",
                    "],\"state\":\"placed\"}"));
    var request =
        CommandLineRequest.read(
            "POST", PATH, List.of(HEADER), BODY, Map.of("people", people.toString()), "random");
    Http http = request.http();
    var check = new Http.Check(Map.of("$.state", Template.of("placed")), List.of(), 0);
    var kind =
        RequestKind.of(
            "order",
            1,
            new Http(http.method(), http.path(), http.headers(), http.body(), 200, check));
    try (var tools =
            new ToolComparison(List.of(RoleTool.ours(workspace), RoleTool.gatling(workspace)));
        var nginx =
            new Nginx(
                workspace,
                false,
                "location / { default_type application/json; return 200 '" + order + "'; }")) {
      LoadSpec.Target target =
          LoadSpec.Target.of(
                  URI.create(nginx.url()), new RequestMix(List.of(kind), 1, 1, List.of()), false)
              .withValues(Values.NONE.withData(request.data()));
      // Both JVMs first get the time to compile this path.
      for (LoadTool tool : tools.all()) {
        ((RoleTool) tool).start(target, 0, CONNECTIONS, 2 * SECONDS).await();
      }
      tools.measure(
          Benchmark.ROUNDS,
          tool ->
              ((RoleTool) tool)
                  .start(target, 0, CONNECTIONS, SECONDS)
                  .thousandsPerCpuSecond(nginx::answered));
      return row(
          tools,
          "Gatling",
          3,
          6,
          "The same with a JSON check of " + Row.number(order.length() / 1e3) + " kB");
    }
  }

  private static Row row(ToolComparison tools, String peer, double must, double aim, String what) {
    double ours = tools.mean("cbench");
    return Target.atLeast(must, aim, "× " + peer)
        .judge(what, ours / tools.mean(peer), Row.format("cbench %sk; %s", ours, tools.peers("k")));
  }

  /** Returns the script for wrk. It joins the request by hand, which is faster than wrk.format. */
  private static String script(Path people) {
    return """
      local rows, seq, random = {}, 0, math.random
      for line in io.lines([[%s]]) do rows[#rows + 1] = line end
      function request()
        seq = seq + 1
        local body = string.format('{"id": "%%08x-%%04x-4%%03x-%%04x-%%06x%%06x", "n": %%d}', random(0, 0x7fffffff),
          random(0, 0xffff), random(0, 0xfff), random(0x8000, 0xbfff), random(0, 0xffffff), random(0, 0xffffff), seq)
        return "POST /people/" .. rows[random(2, #rows)] .. "/orders HTTP/1.1\\r\\nHost: 127.0.0.1:" .. wrk.port
          .. "\\r\\nContent-Type: application/json\\r\\nContent-Length: " .. #body .. "\\r\\n\\r\\n" .. body
      end
      """
        .formatted(people);
  }
}

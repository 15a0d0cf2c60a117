package cbench.benchmark;

import cbench.api.Units;
import cbench.harness.CannotMeasure;
import cbench.harness.rig.FixedDelayServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A tool that takes wrk's options and prints its median. */
record CommandLineTool(Workspace workspace, String name, List<String> program, Pattern median)
    implements LoadTool {
  static CommandLineTool ours(Workspace workspace) {
    var median = Pattern.compile("\"p50\": (?<number>[\\d.E-]+)(?<unit>)");
    return new CommandLineTool(workspace, "cbench", workspace.cbench("load", "--json"), median);
  }

  static CommandLineTool wrk(Workspace workspace, String name) {
    var median = Pattern.compile("\\s50(?:\\.000)?%\\s+(?<number>[\\d.]+)(?<unit>\\w+)");
    return new CommandLineTool(workspace, name, List.of(name, "--latency"), median);
  }

  @Override
  public Running start(FixedDelayServer server, int rate, int connections, int seconds)
      throws IOException {
    return start(server.url(), rate > 0 ? List.of("-R" + rate) : List.of(), connections, seconds);
  }

  Running start(String url, List<String> options, int connections, int seconds) throws IOException {
    var command = new ArrayList<>(program);
    // wrk2 spends its first ten seconds calibrating, and then starts its figures afresh.
    int total = name.equals("wrk2") ? seconds + 10 : seconds;
    command.addAll(List.of("-t1", "-c" + connections, "-d" + total + "s"));
    command.addAll(options);
    command.add(url);
    Path out = Files.createTempFile(workspace.folder(), name + "-", ".txt");
    Process process = workspace.onClientCore(() -> Workspace.start(command, out));
    return new Running(process.toHandle(), process.onExit().thenApply(_ -> read(out)));
  }

  double medianMicros(String output) {
    Matcher figure = median.matcher(output);
    if (!figure.find()) {
      throw new CannotMeasure(name + " printed no median");
    }
    String unit = figure.group("unit").isEmpty() ? "ms" : figure.group("unit");
    return Double.parseDouble(figure.group("number")) * Units.nanos("1" + unit) / 1e3;
  }

  private double read(Path out) {
    try {
      return medianMicros(Files.readString(out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

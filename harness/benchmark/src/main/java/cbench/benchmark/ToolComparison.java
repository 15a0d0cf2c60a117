package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures cbench and the other load tools that can be run here, taking turns. */
final class ToolComparison implements AutoCloseable {
  private final List<LoadTool> tools = new ArrayList<>();
  private final List<String> absent = new ArrayList<>();
  private final Map<String, List<Double>> figures = new LinkedHashMap<>();

  /** Measures one figure of one tool. */
  interface Figure {
    double take(LoadTool tool) throws IOException;
  }

  /** Compares these tools, of which cbench is the first. It closes them. */
  ToolComparison(List<LoadTool> tools) {
    this.tools.addAll(tools);
  }

  /** Finds the tools. {@code wrk} names the version of that program, "wrk" or "wrk2". */
  ToolComparison(Workspace workspace, String wrk) throws IOException {
    tools.add(CommandLineTool.ours(workspace));
    if (Installation.program(wrk).isPresent()) {
      tools.add(CommandLineTool.wrk(workspace, wrk));
    } else {
      miss(wrk + " is not on the PATH");
    }
    try {
      tools.add(RoleTool.gatling(workspace));
    } catch (CannotMeasure e) {
      miss("Gatling did not run: " + e.getMessage());
    }
  }

  List<LoadTool> all() {
    return tools;
  }

  /** Measures every tool once in each round, and starts each round with another one. */
  void measure(int rounds, Figure figure) throws IOException {
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < tools.size(); i++) {
        LoadTool tool = tools.get((round + i) % tools.size());
        double value = figure.take(tool);
        System.err.println("  " + tool.name() + ": " + Row.number(value));
        figures.computeIfAbsent(tool.name(), _ -> new ArrayList<>()).add(value);
      }
    }
  }

  /** Returns the mean of a tool's figures, or NaN if the tool is absent. */
  double mean(String name) {
    return figures.getOrDefault(name, List.of()).stream()
        .mapToDouble(value -> value)
        .average()
        .orElse(Double.NaN);
  }

  String peers(String unit) {
    return Stream.concat(
            tools.stream()
                .skip(1)
                .map(peer -> peer.name() + " " + Row.number(mean(peer.name())) + unit),
            absent.stream())
        .collect(joining("; "));
  }

  @Override
  public void close() {
    tools.forEach(LoadTool::close);
  }

  private void miss(String why) {
    System.err.println("  " + why);
    absent.add(why);
  }
}

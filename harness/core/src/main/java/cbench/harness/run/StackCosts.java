package cbench.harness.run;

import cbench.results.Gate;
import cbench.results.store.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import one.convert.Arguments;
import one.convert.FlameGraph;

/**
 * What each call stack costs for one request.
 *
 * @param byStack the methods of each stack run from the thread's first to the one that was sampled
 * @param perSample the cost that one sample stands for, which sets the noise
 */
record StackCosts(Map<List<String>, Double> byStack, double perSample) {
  /** A user can't change these, so their cost goes to the user's method that called them. */
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(java|javax|jakarta|jdk|sun|kotlin|kotlinx|scala|clojure|groovy|reactor|okhttp3|okio|redis|cbench\\.(api|runtime)|tools\\.jackson|ch\\.qos|com\\.(sun|fasterxml|google|zaxxer|mysql|mongodb|github\\.benmanes)|io\\.(netty|micrometer|lettuce|grpc|vertx|quarkus|micronaut|undertow|opentelemetry|r2dbc|smallrye)|org\\.(springframework|apache|eclipse|hibernate|postgresql|slf4j|jboss|glassfish|jooq|h2|aspectj))\\..*|.*\\$\\$.*");

  private static final int MOST_METHODS = 3;

  /** A method must have grown by this many standard errors of the sampling. */
  private static final double LEAST_ERRORS = 3;

  /** Divides {@code perRequest} among the samples by their weights. */
  static StackCosts of(List<StackSampler.Sample> samples, double perRequest) {
    double total = samples.stream().mapToDouble(StackSampler.Sample::weight).sum();
    var byStack = new HashMap<List<String>, Double>();
    samples.forEach(
        sample -> byStack.merge(sample.stack(), sample.weight() / total * perRequest, Double::sum));
    return new StackCosts(byStack, perRequest / Math.max(1, samples.size()));
  }

  /** Returns the few methods whose cost grew most from the baseline's, the first by the most. */
  List<Gate.MethodCost> grownSince(StackCosts baseline) {
    Map<String, Double> before = baseline.byMethod();
    return byMethod().entrySet().stream()
        .map(
            e ->
                new Gate.MethodCost(e.getKey(), before.getOrDefault(e.getKey(), 0.0), e.getValue()))
        .filter(
            cost ->
                cost.candidate() - cost.baseline()
                    > LEAST_ERRORS
                        * Math.sqrt(
                            cost.candidate() * perSample + cost.baseline() * baseline.perSample))
        .sorted(Comparator.comparingDouble(cost -> cost.baseline() - cost.candidate()))
        .limit(MOST_METHODS)
        .toList();
  }

  /**
   * Draws these stacks, in red where they cost more than the baseline's, and in yellow where they
   * are new.
   */
  void drawAgainst(StackCosts baseline, double scale, String title, Path page) throws IOException {
    FlameGraph graph = flameGraph(scale, title);
    graph.diff(baseline.flameGraph(scale, title));
    OutputFile.write(
        page,
        () -> {
          try (OutputStream out = Files.newOutputStream(page)) {
            graph.dump(out);
          }
        });
  }

  private FlameGraph flameGraph(double scale, String title) throws IOException {
    var graph = new FlameGraph(new Arguments("--output", "html", "--title", title));
    var collapsed = new StringBuilder();
    byStack.forEach(
        (stack, cost) ->
            collapsed
                .append(String.join(";", stack))
                .append(' ')
                .append(Math.round(cost * scale))
                .append('\n'));
    graph.parseCollapsed(new StringReader(collapsed.toString()));
    return graph;
  }

  /**
   * Charges each stack to its innermost method of the user's own, or else to its innermost of all.
   */
  private Map<String, Double> byMethod() {
    var costs = new TreeMap<String, Double>();
    byStack.forEach(
        (stack, cost) ->
            costs.merge(
                stack.reversed().stream()
                    .filter(method -> !LIBRARY.matcher(method).matches())
                    .findFirst()
                    .orElse(stack.getLast()),
                cost,
                Double::sum));
    return costs;
  }
}

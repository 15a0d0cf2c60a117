package cbench.harness.run;

import static java.util.stream.Collectors.joining;

import cbench.api.Step;
import cbench.api.Units;
import cbench.results.metrics.Numbers;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Dependencies;
import cbench.scenarios.Distribution;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Scenario;
import cbench.scenarios.StepSpec;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes a scenario's requests in words, with nothing private in them. */
public final class WorkloadText {
  private final Dependencies dependencies;

  private WorkloadText(Dependencies dependencies) {
    this.dependencies = dependencies;
  }

  /** Returns the words for each kind of request. Values that differ between variants are listed. */
  public static Map<String, String> of(Scenario scenario) {
    var words = new WorkloadText(scenario.variants().getFirst().dependencies());
    Map<String, List<RequestKind>> byName =
        scenario.variants().stream()
            .flatMap(variant -> variant.requests().stream())
            .collect(
                Collectors.groupingBy(RequestKind::name, LinkedHashMap::new, Collectors.toList()));
    double total =
        scenario.variants().getFirst().requests().stream().mapToDouble(RequestKind::weight).sum();
    var workload = new LinkedHashMap<String, String>();
    byName.forEach(
        (name, versions) -> {
          boolean sameWeight =
              versions.stream().mapToDouble(RequestKind::weight).distinct().count() == 1;
          String share =
              byName.size() > 1 && sameWeight
                  ? " (" + number(100 * versions.getFirst().weight() / total) + "% of requests)"
                  : "";
          workload.put(name, words.request(versions) + readRates(versions) + share);
        });
    return workload;
  }

  private static String readRates(List<RequestKind> versions) {
    return versions.stream().allMatch(kind -> kind.readRate() == 0)
        ? ""
        : versions.stream()
            .map(kind -> quantity(Step.Kind.RESPOND, (double) kind.readRate()) + "/s")
            .distinct()
            .collect(joining(" / ", ", read at ", ""));
  }

  private String request(List<RequestKind> versions) {
    return !versions.getFirst().sendsHttp()
        ? steps(versions.stream().map(RequestKind::steps).distinct().toList())
        : versions.stream()
            .map(
                kind ->
                    kind.parts().stream()
                        .map(part -> part.http().shown())
                        .collect(joining(", then ")))
            .distinct()
            .collect(joining(" or "));
  }

  private String steps(List<List<StepSpec>> versions) {
    if (versions.stream()
            .map(steps -> steps.stream().map(StepSpec::kind).toList())
            .distinct()
            .count()
        > 1) {
      return versions.stream().map(steps -> steps(List.of(steps))).collect(joining("; or "));
    }
    return versions.getFirst().isEmpty()
        ? "no steps"
        : IntStream.range(0, versions.getFirst().size())
            .mapToObj(i -> step(versions.stream().map(steps -> steps.get(i)).distinct().toList()))
            .collect(joining(", "));
  }

  private String step(List<StepSpec> versions) {
    StepSpec first = versions.getFirst();
    String key = first.kind().key();
    return switch (first.kind()) {
      case CPU -> amounts(versions) + " CPU";
      case WAIT, BLOCK -> amounts(versions) + " " + key + backend(first.index());
      case RESPOND -> amounts(versions) + " response";
      case HOLD -> key + backend(first.index()) + " " + members(versions);
      case PIN, ALLOC, LEAK, FILE -> amounts(versions) + " " + key;
      case SQL -> "a query";
      case CALL -> "a call of the user's code";
      case TRANSACTION, PARALLEL, LOCKED -> key + " " + members(versions);
      // A scenario writes a sequence as a bare list.
      case SEQUENCE -> chances(versions) + members(versions);
    };
  }

  private String members(List<StepSpec> versions) {
    return "[" + steps(versions.stream().map(StepSpec::steps).toList()) + "]";
  }

  private static String chances(List<StepSpec> versions) {
    return versions.stream().allMatch(step -> step.chance() == 1)
        ? ""
        : versions.stream()
            .map(step -> number(100 * step.chance()) + "%")
            .distinct()
            .collect(joining(" / ", "in ", " of requests "));
  }

  private String backend(int index) {
    List<BackendSpec> backends = dependencies.backends();
    return index == 0 || index >= backends.size() ? "" : " on " + backends.get(index).name();
  }

  private static String amounts(List<StepSpec> versions) {
    return versions.stream()
        .map(step -> amount(step.kind(), step.amount()))
        .collect(joining(" / "));
  }

  private static String amount(Step.Kind kind, Distribution amount) {
    String first = quantity(kind, amount.first());
    return switch (amount.shape()) {
      case FIXED -> first;
      case EXPONENTIAL -> first + " (exponential)";
      case UNIFORM -> first + " to " + quantity(kind, amount.second());
      case LOGNORMAL -> first + " (lognormal, p99 " + quantity(kind, amount.second()) + ")";
      case SAMPLES ->
          quantity(kind, amount.mean())
              + " (the mean of "
              + Numbers.count(amount.samples().size(), "sample")
              + ")";
    };
  }

  private static String quantity(Step.Kind kind, double value) {
    if (StepSpec.value(kind) != StepSpec.Value.BYTES) {
      return Units.duration(Math.round(value))
          .replaceFirst("(?<=\\d)(?=[a-z])", " ")
          .replace("us", "µs");
    }
    return value >= 1e6
        ? number(value / 1e6) + " MB"
        : value >= 1e3 ? number(value / 1e3) + " kB" : number(value) + " B";
  }

  private static String number(double value) {
    return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}

package cbench.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Resource;
import cbench.api.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;

/** A model with a value for each of its options. */
record ModelConfig(Model model, Map<String, String> given) {
  /** These options refuse or reorder requests, and have tests of their own. */
  private static final Set<String> SHEDDING = Set.of("limit", "max-wait", "order");

  static List<Model> models() {
    return ServiceLoader.load(Model.class).stream().map(ServiceLoader.Provider::get).toList();
  }

  /** Parses text such as {@code reactor offload=2}. Skips the test if other models were chosen. */
  static ModelConfig of(String text) {
    List<String> words = List.of(text.split(" "));
    assumeTrue(isChosen(words.getFirst()));
    var given = new LinkedHashMap<String, String>();
    words.stream()
        .skip(1)
        .map(word -> word.split("=", 2))
        .forEach(pair -> given.put(pair[0], pair[1]));
    return models().stream()
        .filter(model -> model.describe().name().equals(words.getFirst()))
        .map(model -> new ModelConfig(model, given))
        .findFirst()
        .orElseThrow();
  }

  static Stream<ModelConfig> defaults() {
    return chosen().stream().map(model -> new ModelConfig(model, Map.of()));
  }

  private static List<Model> chosen() {
    List<Model> chosen =
        models().stream().filter(model -> isChosen(model.describe().name())).toList();
    assertThat(chosen)
        .as("models in META-INF/services/cbench.api.Model that cbench.model allows")
        .isNotEmpty();
    return chosen;
  }

  private static boolean isChosen(String name) {
    String names = System.getProperty("cbench.model", "");
    return names.isEmpty() || List.of(names.split(",", 0)).contains(name);
  }

  /** Returns every model with its defaults, and with each option at each word and at a number. */
  static Stream<ModelConfig> everyOptionValue() {
    var all = new ArrayList<>(defaults().toList());
    for (Model model : chosen()) {
      for (Option option : model.describe().options()) {
        if (SHEDDING.contains(option.name())) {
          continue;
        }
        Stream.concat(option.words().stream(), number(option))
            .filter(value -> !value.equals(option.fallback()))
            .forEach(
                value ->
                    all.add(
                        new ModelConfig(model, Map.of(option.name(), option.normalise(value)))));
      }
    }
    return all.stream();
  }

  private static Stream<String> number(Option option) {
    return switch (option.type()) {
      // A worker JVM for every few requests would take minutes.
      case COUNT -> Stream.of(option.name().equals("max-requests") ? "40" : "3");
      case COUNT_OR_ZERO -> Stream.of("3");
      case DURATION -> Stream.of("20us");
      case ADDRESS, CHOICE -> Stream.empty();
    };
  }

  Options options() {
    return Options.of(model.describe(), given, 1);
  }

  Launch launch() {
    return model.launch(options());
  }

  boolean isScript() {
    return launch().script() != null;
  }

  /** A sequence occurs only as a branch, so it needs {@code parallel}. */
  boolean supports(Step.Kind kind) {
    return !model.describe().unsupported().containsKey(kind)
        && (kind != Step.Kind.SEQUENCE || supports(Step.Kind.PARALLEL));
  }

  boolean supports(List<Step> steps) {
    return steps.stream()
        .allMatch(
            step ->
                supports(step.kind())
                    && (!(step instanceof Step.Group group) || supports(group.steps())));
  }

  /** Returns the resources that, by the model's description, a request holds during such a step. */
  List<Resource> holding(Step.Kind kind) {
    return model.resources(options()).stream()
        .filter(resource -> resource.heldDuring().contains(kind))
        .toList();
  }

  @Override
  public String toString() {
    return model.describe().name() + (given.isEmpty() ? "" : " " + given);
  }
}

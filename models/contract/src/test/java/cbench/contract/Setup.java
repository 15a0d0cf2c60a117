package cbench.contract;

import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** A model with a value for each of its options. */
record Setup(Model model, Map<String, String> given) {
  static List<Model> models() {
    return ServiceLoader.load(Model.class).stream().map(ServiceLoader.Provider::get).toList();
  }

  /** Reads {@code reactor offload=2}. */
  static Setup of(String text) {
    List<String> words = List.of(text.split(" "));
    var given = new LinkedHashMap<String, String>();
    words.stream()
        .skip(1)
        .map(word -> word.split("=", 2))
        .forEach(pair -> given.put(pair[0], pair[1]));
    return models().stream()
        .filter(model -> model.describe().name().equals(words.getFirst()))
        .map(model -> new Setup(model, given))
        .findFirst()
        .orElseThrow();
  }

  static Stream<Setup> defaults() {
    return models().stream().map(model -> new Setup(model, Map.of()));
  }

  /** Every model as it comes, and with each option in turn at each of its words and at a number. */
  static Stream<Setup> everyOptionValue() {
    var all = new ArrayList<>(defaults().toList());
    for (Model model : models()) {
      for (Option option : model.describe().options()) {
        Stream.concat(option.words().stream(), number(option))
            .filter(value -> !value.equals(option.fallback()))
            .forEach(
                value -> all.add(new Setup(model, Map.of(option.name(), option.normalise(value)))));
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

  boolean supports(Step.Kind kind) {
    return !model.describe().unsupported().containsKey(kind);
  }

  @Override
  public String toString() {
    return model.describe().name() + (given.isEmpty() ? "" : " " + given);
  }
}

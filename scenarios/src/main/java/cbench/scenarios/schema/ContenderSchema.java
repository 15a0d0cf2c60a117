package cbench.scenarios.schema;

import static cbench.scenarios.schema.SchemaForm.SCALAR;
import static cbench.scenarios.schema.SchemaForm.VARIABLE;
import static cbench.scenarios.schema.SchemaForm.anyOf;
import static cbench.scenarios.schema.SchemaForm.named;
import static cbench.scenarios.schema.SchemaForm.object;
import static cbench.scenarios.schema.SchemaForm.word;

import cbench.api.Description;
import cbench.api.Option;
import cbench.scenarios.read.ContenderReader;
import cbench.scenarios.read.OutsideReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The part of {@link Schema} for one contender, from each model's description of itself. */
final class ContenderSchema {
  private ContenderSchema() {}

  static SchemaForm of(List<Description> models) {
    var forms = new ArrayList<SchemaForm>();
    for (Description model : models) {
      SchemaForm name = word(List.of(model.name())).about(model.summary());
      forms.add(name);
      forms.add(model(name, model.options()));
    }
    List<Option> everyOption = models.stream().flatMap(m -> m.options().stream()).toList();
    forms.add(VARIABLE);
    forms.add(model(VARIABLE.about("The model that a variable names"), everyOption));
    forms.add(object(OutsideReader.COMMAND_KEYS, ContenderSchema::key).requiring("command"));
    forms.add(object(OutsideReader.URL_KEYS, ContenderSchema::key).requiring("url"));
    return anyOf(forms);
  }

  private static SchemaForm model(SchemaForm name, List<Option> options) {
    var own = new LinkedHashMap<String, SchemaForm>(Map.of("model", name));
    options.forEach(option -> own.putIfAbsent(option.name(), option(option)));
    List<String> keys =
        Stream.concat(ContenderReader.KEYS.stream(), own.keySet().stream()).toList();
    return object(keys, key -> own.computeIfAbsent(key, ContenderSchema::key)).requiring("model");
  }

  /** The words are only offered: where a variable names the model, its own are not known. */
  private static SchemaForm option(Option option) {
    SchemaForm value = option.words().isEmpty() ? SCALAR : anyOf(word(option.words()), SCALAR);
    return value
        .oneOrMore()
        .about(
            "%s (%s; default %s)"
                .formatted(option.summary(), option.accepted(), option.fallback()));
  }

  private static SchemaForm key(String key) {
    return switch (key) {
      case "name" -> SCALAR.about("What reports call it");
      case "jvm" -> SCALAR.oneOrMore().about("Further JVM flags, one to an item");
      case "java" -> SCALAR.about("A JDK's home folder");
      case "command" ->
          SCALAR.oneOrMore().about("The words that start the server, which listens on ${port}");
      case "build" -> SCALAR.oneOrMore().about("A command that runs once, before measuring");
      case "before" -> SCALAR.oneOrMore().about("A command that runs before each trial");
      case "ready" -> SCALAR.about("A path that answers 200 once the server is ready");
      case "env" -> named(SCALAR).about("Further environment variables");
      case "url" -> SCALAR.about("A running server: http:// or https://, and any base path");
      case "cacert" -> SCALAR.about("A PEM file of the authorities to trust in place of the JDK's");
      case "cert" -> SCALAR.about("A PEM file with the client's certificate");
      case "key" -> SCALAR.about("A PEM file with the private key of 'cert'; by default that file");
      case "sni" -> SCALAR.about("The server's name to send and to verify");
      default -> throw Schema.undescribed(key);
    };
  }
}

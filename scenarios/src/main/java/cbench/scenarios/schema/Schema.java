package cbench.scenarios.schema;

import static java.util.stream.Collectors.joining;

import cbench.api.Description;
import cbench.api.Option;
import cbench.scenarios.keys.ContenderKeys;
import cbench.scenarios.keys.Form;
import cbench.scenarios.keys.Form.Basic;
import cbench.scenarios.keys.Key;
import cbench.scenarios.keys.RequestKeys;
import cbench.scenarios.keys.ScenarioKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes the declared keys as a JSON Schema for editors. It knows the form of each value, and
 * leaves ranges and the rules between keys to the readers.
 */
public final class Schema {
  private static final List<String> MAPPING = List.of("object", "null");

  private final List<Description> models;

  private Schema(List<Description> models) {
    this.models = models;
  }

  /** Returns the schema in draft 7, which editors support best. */
  public static String of(List<Description> models) {
    return new Schema(models).document().toPrettyString();
  }

  private ObjectNode document() {
    ObjectNode document = keyword("$schema", "http://json-schema.org/draft-07/schema#");
    document.put("title", "cbench scenario");
    document.setAll(required(of(ScenarioKeys.SCENARIO), "contenders", "requests"));
    ObjectNode distribution = of(RequestKeys.DISTRIBUTION).put("maxProperties", 1);
    ObjectNode step = of(RequestKeys.STEP).put("maxProperties", 1);
    ObjectNode definitions = document.putObject("definitions");
    definitions.set("amount", anyOf(of(Basic.QUANTITY), distribution));
    definitions.set("steps", anyOf(array(Basic.STEPS), step));
    return document;
  }

  private ObjectNode of(Form form) {
    return switch (form) {
      // Quoting never matters, and a missing value is an empty text.
      case Basic.SCALAR -> keyword("type", List.of("string", "number", "boolean", "null"));
      case Basic.QUANTITY ->
          anyOf(text("^\\s*(0|[0-9.]+\\s*[^0-9.,\\s]+)\\s*$"), keyword("const", 0), variable());
      case Basic.AMOUNT -> reference("amount");
      case Basic.STEPS -> reference("steps");
      case Basic.COMMAND -> of(Basic.SCALAR.oneOrMore());
      case Basic.CONTENDER -> contender();
      case Form.Choice choice -> anyOf(word(choice.words()), variable());
      case Form.Named named ->
          keyword("type", MAPPING).set("additionalProperties", of(named.value()));
      case Form.OneOrMore list -> anyOf(array(list.item()), of(list.item()));
      case Form.Pair pair -> array(pair.item()).put("minItems", 2).put("maxItems", 2);
      case Form.Either either -> anyOf(of(either.first()), of(either.second()));
      case Form.Shorthand shorthand -> anyOf(of(shorthand.section()), of(Basic.SCALAR));
      case Form.Section section -> object(section);
    };
  }

  /** Beside the declared keys, a mapping may hold a merge and keys that contain a variable. */
  private ObjectNode object(Form.Section section) {
    ObjectNode object = keyword("type", MAPPING);
    ObjectNode properties = object.putObject("properties");
    for (Key key : section.keys()) {
      properties.set(key.name(), of(key.form()).put("description", key.description()));
    }
    object.putObject("patternProperties").put("^<<$|\\$\\{", true);
    return object.put("additionalProperties", false);
  }

  private ObjectNode contender() {
    var forms = new ArrayList<ObjectNode>();
    for (Description model : models) {
      ObjectNode name = word(List.of(model.name())).put("description", model.summary());
      forms.add(name);
      forms.add(model(name, model.options()));
    }
    List<Option> everyOption = models.stream().flatMap(m -> m.options().stream()).toList();
    String description = ContenderKeys.MODEL.key("model").description();
    forms.add(variable());
    forms.add(model(variable().put("description", description), everyOption));
    forms.add(required(of(ContenderKeys.COMMAND), "command"));
    forms.add(required(of(ContenderKeys.URL), "url"));
    return keyword("anyOf", forms);
  }

  private ObjectNode model(ObjectNode name, List<Option> options) {
    ObjectNode model = of(ContenderKeys.MODEL);
    ObjectNode properties = model.withObjectProperty("properties").set("model", name);
    options.forEach(option -> properties.putIfAbsent(option.name(), option(option)));
    return required(model, "model");
  }

  /** An option's words are only offered, because a variable may name a model with other words. */
  private ObjectNode option(Option option) {
    ObjectNode any = of(Basic.SCALAR);
    ObjectNode value = option.words().isEmpty() ? any : anyOf(word(option.words()), any);
    String description =
        "%s (%s; default %s)".formatted(option.summary(), option.accepted(), option.fallback());
    ObjectNode sweep = keyword("type", "array").set("items", value);
    return anyOf(sweep, value).put("description", description);
  }

  private ObjectNode array(Form item) {
    return keyword("type", "array").set("items", of(item));
  }

  private static ObjectNode required(ObjectNode object, String... keys) {
    return object.setAll(keyword("required", keys));
  }

  /** The reference is wrapped, because draft 7 ignores a description that stands beside one. */
  private static ObjectNode reference(String name) {
    return keyword("allOf", List.of(keyword("$ref", "#/definitions/" + name)));
  }

  /** An editor offers the enum, and the pattern accepts the same words in any case. */
  private static ObjectNode word(List<String> words) {
    String pattern = words.stream().map(Schema::inAnyCase).collect(joining("|", "^(", ")$"));
    return anyOf(keyword("enum", words), text(pattern));
  }

  private static String inAnyCase(String word) {
    return word.codePoints()
        .mapToObj(Character::toString)
        .map(c -> "[" + c.toLowerCase(Locale.ROOT) + c.toUpperCase(Locale.ROOT) + "]")
        .collect(joining());
  }

  private static ObjectNode variable() {
    return text("\\$\\{");
  }

  private static ObjectNode text(String pattern) {
    return keyword("type", "string").put("pattern", pattern);
  }

  private static ObjectNode anyOf(ObjectNode... forms) {
    return keyword("anyOf", forms);
  }

  private static ObjectNode keyword(String name, Object value) {
    return JsonMapper.shared().valueToTree(Map.of(name, value));
  }
}

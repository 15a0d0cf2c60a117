package cbench.scenarios.schema;

import static java.util.stream.Collectors.joining;

import cbench.scenarios.yaml.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** A piece of JSON Schema. These accept the forms that {@link Node} does. */
record SchemaForm(Map<String, Object> keywords) {
  /** Quoting never matters, and nothing at all is an empty text. */
  static final SchemaForm SCALAR = of("type", List.of("string", "number", "boolean", "null"));

  static final SchemaForm VARIABLE = text("\\$\\{");

  /** A duration or a size, which needs its unit unless it is 0. */
  static final SchemaForm QUANTITY =
      anyOf(text("^\\s*(0|[0-9.]+\\s*[^0-9.,\\s]+)\\s*$"), of("const", 0), VARIABLE);

  private static final List<String> MAPPING = List.of("object", "null");

  static SchemaForm of(String keyword, Object value) {
    return new SchemaForm(Map.of(keyword, value));
  }

  /** Wrapped, because draft 7 ignores a description that stands beside a reference. */
  static SchemaForm defined(String name) {
    return of("allOf", List.of(Map.of("$ref", "#/definitions/" + name)));
  }

  static SchemaForm anyOf(SchemaForm... forms) {
    return anyOf(List.of(forms));
  }

  static SchemaForm anyOf(List<SchemaForm> forms) {
    return of("anyOf", forms.stream().map(SchemaForm::keywords).toList());
  }

  /** The enum is what an editor offers; the pattern lets the words through in any case. */
  static SchemaForm word(List<String> words) {
    String pattern = words.stream().map(SchemaForm::inAnyCase).collect(joining("|", "^(", ")$"));
    return anyOf(of("enum", words), text(pattern));
  }

  static SchemaForm choice(List<String> words) {
    return anyOf(word(words), VARIABLE);
  }

  /** No keys but {@code keys}, a merge, and those that hold a variable. */
  static SchemaForm object(List<String> keys, Function<String, SchemaForm> forms) {
    var properties = new LinkedHashMap<String, Object>();
    keys.forEach(key -> properties.put(key, forms.apply(key).keywords));
    return of("type", MAPPING)
        .with("properties", properties)
        .with("patternProperties", Map.of("^<<$|\\$\\{", true))
        .with("additionalProperties", false);
  }

  /** Keys that the user chooses. */
  static SchemaForm named(SchemaForm value) {
    return of("type", MAPPING).with("additionalProperties", value.keywords);
  }

  SchemaForm list() {
    return of("type", "array").with("items", keywords);
  }

  SchemaForm oneOrMore() {
    return anyOf(list(), this);
  }

  SchemaForm pair() {
    return list().with("minItems", 2).with("maxItems", 2);
  }

  SchemaForm requiring(String... keys) {
    return with("required", List.of(keys));
  }

  SchemaForm about(String description) {
    return with("description", description);
  }

  SchemaForm with(String keyword, Object value) {
    var more = new LinkedHashMap<>(keywords);
    more.put(keyword, value);
    return new SchemaForm(more);
  }

  private static SchemaForm text(String pattern) {
    return of("type", "string").with("pattern", pattern);
  }

  private static String inAnyCase(String word) {
    return word.codePoints()
        .mapToObj(Character::toString)
        .map(c -> "[" + c.toLowerCase(Locale.ROOT) + c.toUpperCase(Locale.ROOT) + "]")
        .collect(joining());
  }
}

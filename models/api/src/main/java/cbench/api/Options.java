package cbench.api;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The value of every option of a model, on a server with {@code cores} cores. */
public record Options(Map<String, String> values, int cores) {
  private static final String PER_CORE = "/core";

  /** Adds the defaults of the options that {@code given} omits. Its values must be normalised. */
  public static Options of(Description model, Map<String, String> given, int cores) {
    var values = new LinkedHashMap<String, String>();
    for (Option option : model.options()) {
      values.put(option.name(), given.getOrDefault(option.name(), option.fallback()));
    }
    return new Options(Collections.unmodifiableMap(values), cores);
  }

  public String text(String name) {
    return requireNonNull(values.get(name), () -> "no option named " + name);
  }

  /** Returns whether the option is set to {@code word}, such as {@code unbounded}. */
  public boolean is(String name, String word) {
    return text(name).equals(word);
  }

  public int count(String name) {
    String text = text(name);
    return text.endsWith(PER_CORE)
        ? Math.multiplyExact(cores, Integer.parseInt(text.replace(PER_CORE, "")))
        : Integer.parseInt(text);
  }

  public long nanos(String name) {
    return Units.nanos(text(name));
  }
}

package cbench.api;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A setting of a model. Validation, {@code cbench list} and the docs all read this. */
public record Option(String name, Type type, List<String> words, String fallback, String summary) {

  /** What an option accepts, beside its {@link Option#words}. */
  public enum Type {
    /** A whole number from 1, which may be given per core: {@code 4/core}. */
    COUNT,
    /** A count that may also be 0. */
    COUNT_OR_ZERO,
    /** A positive duration with its unit. */
    DURATION,
    /** {@code host:port}. */
    ADDRESS,
    /** Only the words. */
    CHOICE
  }

  /** Returns an option that takes a count, or one of {@code words}. */
  public static Option count(String name, String fallback, String summary, String... words) {
    return new Option(name, Type.COUNT, List.of(words), fallback, summary);
  }

  /** Returns an option that takes a count that may be 0, or one of {@code words}. */
  public static Option countOrZero(String name, String fallback, String summary, String... words) {
    return new Option(name, Type.COUNT_OR_ZERO, List.of(words), fallback, summary);
  }

  /** Returns an option that takes one of {@code words}, of which the first is the default. */
  public static Option choice(String name, String summary, String... words) {
    return new Option(name, Type.CHOICE, List.of(words), words[0], summary);
  }

  /**
   * Returns the canonical spelling of {@code text}, which {@link Options} can read.
   *
   * @throws IllegalArgumentException naming the value and what is accepted
   */
  public String normalise(String text) {
    String value = text.strip().toLowerCase(Locale.ROOT);
    if (words.contains(value)) {
      return value;
    }
    if (value.matches(".*\\d\\s+\\d.*")) {
      throw new IllegalArgumentException(
          "'%s' is not one value; write a scenario's sweep as [8, 64]".formatted(text));
    }
    String compact = value.replace(" ", "");
    boolean valid =
        switch (type) {
          case COUNT -> compact.matches("[1-9]\\d{0,6}(/core)?");
          case COUNT_OR_ZERO -> compact.matches("0|[1-9]\\d{0,6}(/core)?");
          case DURATION -> Units.nanos(text) > 0;
          case ADDRESS -> compact.matches("[^@/]+:\\d{1,5}");
          case CHOICE -> false;
        };
    if (!valid) {
      throw new IllegalArgumentException(
          "'%s' is not valid for %s; give %s".formatted(text, name, accepted()));
    }
    return type == Type.DURATION ? Units.duration(Units.nanos(text)) : compact;
  }

  /** Describes the values that this option accepts, for messages and the docs. */
  public String accepted() {
    Stream<String> general =
        switch (type) {
          case COUNT -> Stream.of("a count from 1 (or N/core)");
          case COUNT_OR_ZERO -> Stream.of("a count from 0 (or N/core)");
          case DURATION -> Stream.of("a duration such as 1ms");
          case ADDRESS -> Stream.of("host:port");
          case CHOICE -> Stream.empty();
        };
    return Stream.concat(general, words.stream()).collect(joining(" or "));
  }
}

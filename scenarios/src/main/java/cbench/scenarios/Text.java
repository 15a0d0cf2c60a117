package cbench.scenarios;

import cbench.api.Units;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A YAML scalar, and the ways to read one. */
record Text(Place place, String value) implements Node {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?((0|[1-9]\\d{0,18})(\\.\\d{0,30})?|\\.\\d{1,30})([eE][+-]?\\d{1,2})?");
  private static final int SHOWN_LENGTH = 80;

  Text {
    value = value.replace('\u00a0', ' ').strip();
    Limits.check(place, value.length(), Limits.TEXT_LENGTH, "characters in one value");
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (Character.isISOControl(c) && c != '\n' && c != '\t') {
        throw place.error("the control character U+%04X is not allowed".formatted((int) c));
      }
    }
  }

  @Override
  public String shown() {
    String line = value.replace('\n', ' ');
    return "'"
        + (line.length() > SHOWN_LENGTH ? line.substring(0, SHOWN_LENGTH) + "..." : line)
        + "'";
  }

  @Override
  public boolean isBlank() {
    return value.isEmpty();
  }

  @Override
  public Text text() {
    return this;
  }

  /** One short line that is not empty. */
  String name() {
    if (isBlank() || value.length() > Limits.NAME_LENGTH || value.contains("\n")) {
      throw error(shown() + " must be one line of 1 to " + Limits.NAME_LENGTH + " characters");
    }
    return value;
  }

  /** The one of {@code choices} that this names, in any case. */
  String choice(String noun, Collection<String> choices) {
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(value)) {
        return choice;
      }
    }
    throw error(Choices.unknown(noun, value, choices));
  }

  /** What stands before {@code suffix}, if this ends with it. */
  Optional<Text> before(String suffix) {
    int end = value.length() - suffix.length();
    return value.regionMatches(true, end, suffix, 0, suffix.length())
        ? Optional.of(new Text(place, value.substring(0, end)))
        : Optional.empty();
  }

  boolean isNumber() {
    return NUMBER.matcher(value).matches();
  }

  BigDecimal decimal() {
    if (!isNumber()) {
      boolean comma = value.contains(",") || value.startsWith("0");
      String advice = "; write 1000 or 0.5 with no comma or leading zero, and a list as [1, 2]";
      throw error(shown() + " is not a number" + (comma ? advice : ""));
    }
    return new BigDecimal(value);
  }

  double number(long min, long max) {
    BigDecimal number = decimal();
    if (number.compareTo(BigDecimal.valueOf(min)) < 0
        || number.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw outOfRange(min + " to " + max);
    }
    return number.doubleValue();
  }

  long whole() {
    try {
      return decimal().longValueExact();
    } catch (ArithmeticException e) {
      throw error(shown() + " is not a whole number of at most 64 bits");
    }
  }

  int count(int min, int max) {
    long count = whole();
    if (count < min || count > max) {
      throw outOfRange(min + " to " + max);
    }
    return (int) count;
  }

  long nanos(long min, long max) {
    long nanos = read(Units::nanos);
    if (nanos < min || nanos > max) {
      throw outOfRange(Units.duration(min) + " to " + Units.duration(max));
    }
    return nanos;
  }

  /** Applies a parser that refuses with an IllegalArgumentException. */
  <T> T read(Function<String, T> parser) {
    try {
      return parser.apply(value);
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  ScenarioException outOfRange(String range) {
    return error(shown() + " is out of range; give " + range);
  }
}

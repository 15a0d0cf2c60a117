package cbench.scenarios.yaml;

import cbench.api.Units;
import cbench.scenarios.Harmless;
import cbench.scenarios.ScenarioException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A YAML scalar, and the ways to read one.
 *
 * @param unexpanded what errors show in its place, if it holds a value from the environment
 */
public record Scalar(Location place, String exact, @Nullable String unexpanded) implements Node {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?((0|[1-9]\\d{0,18})(\\.\\d{0,30})?|\\.\\d{1,30})([eE][+-]?\\d{1,2})?");
  private static final int SHOWN_LENGTH = 80;

  /** A long text counts as one value for each so many characters. */
  private static final int CHARACTERS_PER_VALUE = 100;

  /** Stands for a private value in a stored scenario. It starts with a Unicode noncharacter. */
  public static final String WITHHELD = "\uFFFF" + Harmless.OMITTED;

  public Scalar(Location place, String exact) {
    this(place, exact, null);
  }

  public static Scalar withheld(Location place) {
    return new Scalar(place, WITHHELD);
  }

  /** As a word, number or sentence, where the spaces around it mean nothing. */
  public String value() {
    return checked(trimmed(), Limits.TEXT_LENGTH, c -> c != '\n' && c != '\t');
  }

  /** As part of a request's head, which a line break would end. */
  public String line() {
    return checked(exact.strip(), Limits.TEXT_LENGTH, c -> c != '\t');
  }

  /** As another program is to get it. */
  public String verbatim(int limit) {
    return checked(exact, limit, c -> c == 0);
  }

  public boolean isSecret() {
    return unexpanded != null;
  }

  /** For what appears in reports. */
  public Scalar notSecret() {
    if (isSecret()) {
      throw error(shown() + " would be stored with the results, so it can't read the environment");
    }
    return this;
  }

  private String trimmed() {
    return exact.replace('\u00a0', ' ').strip();
  }

  private String checked(String text, int limit, IntPredicate refusedControl) {
    Limits.check(place, text.length(), limit, "characters in one value");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) && refusedControl.test(c)) {
        throw place.error("the control character U+%04X is not allowed".formatted((int) c));
      }
    }
    return text;
  }

  /** A {@code cause} from another parser may quote the value. */
  @Override
  public ScenarioException error(String cause) {
    return place.error(isSecret() ? cause.replace("'" + trimmed() + "'", shown()) : cause);
  }

  @Override
  public long size() {
    return 1L + exact.length() / CHARACTERS_PER_VALUE;
  }

  @Override
  public String shown() {
    String line = (unexpanded != null ? unexpanded : trimmed()).replaceAll("\\p{Cc}", " ");
    return "'"
        + (line.length() > SHOWN_LENGTH ? line.substring(0, SHOWN_LENGTH) + "..." : line)
        + "'";
  }

  @Override
  public boolean isBlank() {
    return trimmed().isEmpty();
  }

  @Override
  public Scalar text() {
    return this;
  }

  /** One short line that is not empty. */
  public String name() {
    String value = notSecret().value();
    if (isBlank() || value.length() > Limits.NAME_LENGTH || value.contains("\n")) {
      throw error(shown() + " must be one line of 1 to " + Limits.NAME_LENGTH + " characters");
    }
    return value;
  }

  /** The one of {@code choices} that this names, in any case. */
  public String choice(String noun, Collection<String> choices) {
    String value = value();
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(value)) {
        return choice;
      }
    }
    throw error(Suggestions.unknown(noun, unexpanded != null ? unexpanded : value, choices));
  }

  /** What stands before {@code suffix}, if this ends with it. */
  public Optional<Scalar> before(String suffix) {
    String value = value();
    int end = value.length() - suffix.length();
    return value.regionMatches(true, end, suffix, 0, suffix.length())
        ? Optional.of(new Scalar(place, value.substring(0, end), unexpanded))
        : Optional.empty();
  }

  public boolean isNumber() {
    return NUMBER.matcher(value()).matches();
  }

  /** {@code 0.97} or {@code 97%}. */
  public double fraction() {
    Optional<Scalar> percent = before("%");
    return percent.orElse(this).decimal().movePointLeft(percent.isPresent() ? 2 : 0).doubleValue();
  }

  public BigDecimal decimal() {
    String value = value();
    if (!isNumber()) {
      throw error(
          shown()
              + " is not a number; write 1000 or 0.5 with no comma, letter or leading zero,"
              + " and a list as [1, 2]");
    }
    return new BigDecimal(value);
  }

  public double number(long min, long max) {
    BigDecimal number = decimal();
    if (number.compareTo(BigDecimal.valueOf(min)) < 0
        || number.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw outOfRange(min + " to " + max);
    }
    return number.doubleValue();
  }

  public long whole() {
    try {
      return decimal().longValueExact();
    } catch (ArithmeticException e) {
      throw error(shown() + " is not a whole number of at most 64 bits");
    }
  }

  public int count(int min, int max) {
    long count = whole();
    if (count < min || count > max) {
      throw outOfRange(min + " to " + max);
    }
    return (int) count;
  }

  public long nanos(long min, long max) {
    long nanos = read(Units::nanos);
    if (nanos < min || nanos > max) {
      throw outOfRange(Units.duration(min) + " to " + Units.duration(max));
    }
    return nanos;
  }

  /** Applies a parser that refuses with an IllegalArgumentException. */
  public <T> T read(Function<String, T> parser) {
    try {
      return parser.apply(value());
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  public ScenarioException outOfRange(String range) {
    return error(shown() + " is out of range; give " + range);
  }
}

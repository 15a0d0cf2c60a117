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
 * @param unexpanded the text as written if it reads the environment, and otherwise null. Errors
 *     show it in place of the value.
 */
public record Scalar(Location location, String exact, @Nullable String unexpanded) implements Node {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?((0|[1-9]\\d{0,18})(\\.\\d{0,30})?|\\.\\d{1,30})([eE][+-]?\\d{1,2})?");
  private static final int SHOWN_LENGTH = 80;

  /** Against the limits, a long text counts as one more value for every so many characters. */
  private static final int CHARACTERS_PER_VALUE = 100;

  /** This stands for a private value in a stored scenario. U+FFFF is a noncharacter. */
  public static final String WITHHELD = "\uFFFF" + Harmless.OMITTED;

  public Scalar(Location location, String exact) {
    this(location, exact, null);
  }

  public static Scalar withheld(Location location) {
    return new Scalar(location, WITHHELD);
  }

  /** Returns the text as a word, number or sentence, without the spaces around it. */
  public String value() {
    return checked(trimmed(), Limits.TEXT_LENGTH, c -> c != '\n' && c != '\t');
  }

  /** Returns the text for a request's head, and refuses a line break, which would end that. */
  public String line() {
    return checked(exact.strip(), Limits.TEXT_LENGTH, c -> c != '\t');
  }

  /** Returns the exact text, for another program. */
  public String verbatim(int limit) {
    return checked(exact, limit, c -> c == 0);
  }

  public boolean isSecret() {
    return unexpanded != null;
  }

  /** Refuses a value from the environment. Call this on whatever appears in reports. */
  public Scalar notSecret() {
    refuseValueIf(isSecret(), "would be stored with the results, so it can't read the environment");
    return this;
  }

  private String trimmed() {
    return exact.replace('\u00a0', ' ').strip();
  }

  private String checked(String text, int limit, IntPredicate refusedControl) {
    Limits.check(location, text.length(), limit, "characters in one value");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) && refusedControl.test(c)) {
        throw location.error("the control character U+%04X is not allowed".formatted((int) c));
      }
    }
    return text;
  }

  /** Hides a value from the environment, which a {@code cause} from another parser may quote. */
  @Override
  public ScenarioException error(String cause) {
    return location.error(isSecret() ? cause.replace("'" + trimmed() + "'", shown()) : cause);
  }

  @Override
  public long size() {
    return 1L + exact.length() / CHARACTERS_PER_VALUE;
  }

  @Override
  public String shown() {
    String line = (unexpanded != null ? unexpanded : trimmed()).replaceAll("\\p{Cc}", " ");
    String cut = line.length() > SHOWN_LENGTH ? line.substring(0, SHOWN_LENGTH) + "..." : line;
    return "'" + cut + "'";
  }

  @Override
  public boolean isBlank() {
    return trimmed().isEmpty();
  }

  @Override
  public Scalar scalar() {
    return this;
  }

  /** Returns the text as a name, which is one short line that is not empty. */
  public String name() {
    String value = notSecret().value();
    boolean wrong = isBlank() || value.length() > Limits.NAME_LENGTH || value.contains("\n");
    refuseValueIf(wrong, "must be one line of 1 to " + Limits.NAME_LENGTH + " characters");
    return value;
  }

  /** Returns the one of {@code choices} that the text names, in any case. */
  public String choice(String noun, Collection<String> choices) {
    String value = value();
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(value)) {
        return choice;
      }
    }
    throw error(Suggestions.unknown(noun, unexpanded != null ? unexpanded : value, choices));
  }

  /** Returns what stands before {@code suffix}, or nothing if the text does not end with it. */
  public Optional<Scalar> before(String suffix) {
    String value = value();
    int end = value.length() - suffix.length();
    return value.regionMatches(true, end, suffix, 0, suffix.length())
        ? Optional.of(new Scalar(location, value.substring(0, end), unexpanded))
        : Optional.empty();
  }

  /** Returns this scalar without {@code suffix}, which it need not have. */
  public Scalar without(String suffix) {
    return before(suffix).orElse(this);
  }

  public boolean isNumber() {
    return NUMBER.matcher(value()).matches();
  }

  /** Reads a fraction that is written as {@code 0.97} or as {@code 97%}. */
  public double fraction() {
    Optional<Scalar> percent = before("%");
    return percent.orElse(this).decimal().movePointLeft(percent.isPresent() ? 2 : 0).doubleValue();
  }

  /** Reads a share of some whole. A bare 1 is refused: it could be all or one in a hundred. */
  public double share() {
    double share = fraction();
    refuseOutside(
        share < 0 || share > 1 || (share == 1 && isNumber()), "0% to 100%, or a fraction below 1");
    return share;
  }

  public BigDecimal decimal() {
    String advice = "write 1000 or 0.5 with no comma, letter or leading zero, and a list as [1, 2]";
    refuseValueIf(!isNumber(), "is not a number; " + advice);
    return new BigDecimal(value());
  }

  public double number(long min, long max) {
    BigDecimal number = decimal();
    boolean below = number.compareTo(BigDecimal.valueOf(min)) < 0;
    refuseOutside(below || number.compareTo(BigDecimal.valueOf(max)) > 0, min + " to " + max);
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
    refuseOutside(count < min || count > max, min + " to " + max);
    return (int) count;
  }

  public long nanos(long min, long max) {
    long nanos = read(Units::nanos);
    refuseOutside(nanos < min || nanos > max, Units.duration(min) + " to " + Units.duration(max));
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

  /** Throws an error that names the valid {@code range} if the value is {@code outside} it. */
  public void refuseOutside(boolean outside, String range) {
    refuseValueIf(outside, "is out of range; give " + range);
  }
}

package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One line of the table. {@code beside} holds the peers' figures, and what else bears on it. */
record Row(String what, String figure, String beside, String must, String aim, Verdict verdict) {
  enum Verdict {
    AIM_MET,
    MET,
    MISSED,
    NO_TARGET
  }

  static Row failed(String part, String why) {
    return new Row(part, "not measured", why, "", "", Verdict.MISSED);
  }

  static String table(List<Row> rows) {
    return "| What | cbench | Beside it | Must | Aim | Result |\n|---|---|---|---|---|---|\n"
        + rows.stream().map(Row::line).collect(joining("\n"));
  }

  /** Shows a figure to three significant digits, or a count as it is. */
  static String number(double value) {
    if (value == (long) value) {
      return Long.toString((long) value);
    }
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString()
        : "not measured";
  }

  /** Fills in a pattern, and shows each {@code Double} as a {@link #number}. */
  static String format(String pattern, Object... values) {
    return pattern.formatted(
        Stream.of(values).map(each -> each instanceof Double d ? number(d) : each).toArray());
  }

  boolean passes() {
    return verdict != Verdict.MISSED;
  }

  private String line() {
    String result = verdict.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return Stream.of(what, figure, beside, must, aim, passes() ? result : "**" + result + "**")
        .map(cell -> cell.replace("|", "\\|").replace('\n', ' '))
        .collect(joining(" | ", "| ", " |"));
  }
}

package cbench.benchmark;

import java.math.BigDecimal;

/** The bounds on one figure. {@code sign} is 1 where more is better, and -1 where less is. */
record Target(String unit, int sign, double must, double aim) {
  static Target atLeast(double must, double aim, String unit) {
    return new Target(unit, 1, must, aim);
  }

  static Target atMost(double must, double aim, String unit) {
    return new Target(unit, -1, must, aim);
  }

  /** A figure that is not a number meets nothing. */
  Row judge(String what, double figure, String beside) {
    Row.Verdict verdict =
        sign * figure >= sign * aim
            ? Row.Verdict.AIM_MET
            : sign * figure >= sign * must ? Row.Verdict.MET : Row.Verdict.MISSED;
    String shown = Double.isNaN(figure) ? "not measured" : Row.number(figure) + unit;
    return new Row(
        what,
        shown,
        beside,
        bound(must),
        aim == must ? "" : bound(aim),
        aim == must && verdict == Row.Verdict.AIM_MET ? Row.Verdict.MET : verdict);
  }

  private String bound(double value) {
    return (sign > 0 ? "≥ " : "≤ ")
        + BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        + unit;
  }
}

package cbench.benchmark;

import java.math.BigDecimal;

/** The bounds on a figure. {@code sign} is 1 if more is better, -1 if less is, and else 0. */
record Target(String unit, int sign, double must, double aim) {
  static Target atLeast(double must, double aim, String unit) {
    return new Target(unit, 1, must, aim);
  }

  static Target atMost(double must, double aim, String unit) {
    return new Target(unit, -1, must, aim);
  }

  /** Returns the target of a figure that is only reported. */
  static Target none(String unit) {
    return new Target(unit, 0, 0, 0);
  }

  /** A figure that is not a number counts as missed, even if it has no target. */
  Row judge(String what, double figure, String beside) {
    String shown = Double.isNaN(figure) ? "not measured" : Row.number(figure) + unit;
    return new Row(
        what,
        shown,
        beside,
        sign == 0 ? "" : bound(must),
        aim == must ? "" : bound(aim),
        verdict(figure));
  }

  private Row.Verdict verdict(double figure) {
    if (Double.isNaN(figure) || sign * figure < sign * must) {
      return Row.Verdict.MISSED;
    }
    if (sign == 0) {
      return Row.Verdict.NO_TARGET;
    }
    return aim != must && sign * figure >= sign * aim ? Row.Verdict.AIM_MET : Row.Verdict.MET;
  }

  private String bound(double value) {
    return (sign > 0 ? "≥ " : "≤ ")
        + BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        + unit;
  }
}

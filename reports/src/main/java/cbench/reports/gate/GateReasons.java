package cbench.reports.gate;

import cbench.reports.gate.GateVerdict.Outcome;
import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sequential;
import cbench.results.Failure;
import cbench.results.Gate;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** The sentences that say why a gate's verdict is what it is. */
public final class GateReasons {
  private final GateVerdict verdict;
  private final Gate gate;
  private final boolean complete;

  public GateReasons(GateVerdict verdict, boolean complete) {
    this.verdict = verdict;
    this.gate = verdict.gate();
    this.complete = complete;
  }

  public List<String> all() {
    var reasons = new ArrayList<String>();
    verdict.failures().forEach(side -> failure(side).ifPresent(reasons::add));
    switch (verdict.outcome()) {
      case BROKEN -> {}
      case PASS -> reasons.add("No gated metric is worse by " + threshold() + " or more.");
      case REGRESSION ->
          verdict.checks().stream()
              .filter(check -> check.outcome() == Outcome.REGRESSION)
              .limit(3)
              .forEach(check -> reasons.add(sentence(check)));
      case UNDECIDED -> reasons.addAll(undecided());
    }
    return reasons;
  }

  /** What is to be said against a side, if anything is. */
  private static Optional<String> failure(GateFailures side) {
    Failure broken = side.broken();
    Failure wrong = side.wrong();
    if (broken != null) {
      return Optional.of(
          English.sentence(
              "The baseline, " + broken.contender() + ", failed: " + broken.message()));
    }
    if (wrong != null) {
      return Optional.of(English.sentence(wrong.contender() + " failed: " + wrong.message()));
    }
    return side.worse() == 0
        ? Optional.empty()
        : Optional.of(
            side.match().candidate()
                + " crashed or failed requests where the baseline did not in "
                + side.worse()
                + " of "
                + Numbers.count(side.pairs(), "pair")
                + (side.better() == 0 ? "" : ", and the reverse in " + side.better())
                + ".");
  }

  private List<String> undecided() {
    List<GateCheck> open = verdict.checks().stream().filter(GateCheck::holdsUpAPass).toList();
    var sentences = new ArrayList<String>();
    if (!complete) {
      sentences.add("The gate was interrupted.");
    } else if (verdict.wantsMore()) {
      sentences.add(
          "The budget ran out after "
              + Numbers.count(verdict.pairs(), "pair")
              + (verdict.pairs() < Sequential.LEAST_PAIRS
                  ? ", and a verdict takes " + Sequential.LEAST_PAIRS + "."
                  : "."));
    }
    open.stream()
        .filter(
            check ->
                check.role() == GateCheck.Role.UNPROVABLE
                    || verdict.pairs() >= Sequential.LEAST_PAIRS)
        .limit(3)
        .forEach(check -> sentences.add(sentence(check)));
    List<OptionalInt> needs =
        open.stream()
            .filter(check -> check.role() == GateCheck.Role.REQUIRED)
            .map(GateCheck::pairsNeeded)
            .toList();
    if (verdict.pairs() == 0 || needs.isEmpty()) {
      return sentences;
    }
    if (needs.stream().allMatch(OptionalInt::isPresent)) {
      int pairs = needs.stream().mapToInt(OptionalInt::getAsInt).max().orElseThrow();
      int fewest =
          open.stream()
              .map(GateCheck::change)
              .filter(Objects::nonNull)
              .mapToInt(Sequential::pairs)
              .min()
              .orElse(1);
      double minutes = Math.ceil(1.1 * Math.max(pairs, fewest + 1) * gate.spentS() / fewest / 60);
      sentences.add(
          "If further pairs go like these, "
              + (verdict.pairs() < Sequential.LEAST_PAIRS ? "it takes at least" : "this should do:")
              + " --budget "
              + (long) minutes
              + "m.");
    } else {
      sentences.add(
          "No budget is likely to decide it: the change lies too near the threshold for this noise.");
    }
    return sentences;
  }

  /** "CPU per request with 64 users rose 9.8% (+6.1% to +12.0%)." */
  public String sentence(GateCheck check) {
    String subject = English.capital(name(check));
    Sequential change = check.change();
    if (change == null || check.role() == GateCheck.Role.UNPROVABLE) {
      return subject
          + " can't be judged: "
          + (check.remark().isEmpty() ? "no pair measured it" : check.remark())
          + ".";
    }
    String figure =
        subject
            + (change.mean() < 0 ? " fell " : " rose ")
            + Unit.PERCENT.format(100 * Math.abs(Math.expm1(change.mean())))
            + " ("
            + range(check, change)
            + ")";
    Interval loss = check.rule().loss(change, check.metric());
    return figure
        + (check.outcome() == Outcome.UNDECIDED
                && change.pairs() >= Sequential.LEAST_PAIRS
                && check.role() == GateCheck.Role.REQUIRED
            ? ", which rules out only a loss of more than "
                + Unit.PERCENT.format(100 * loss.high())
                + "."
            : ".");
  }

  public String name(GateCheck check) {
    return check.metric().label()
        + (gate.matches().size() > 1 ? " of " + check.match().candidate() : "")
        + " "
        + check.point().phrase();
  }

  public static String range(GateCheck check, Sequential change) {
    Interval ratio = check.rule().ratio(change, check.metric());
    return ratio.bounded()
        ? percent(ratio.low()) + " to " + percent(ratio.high())
        : "too few pairs";
  }

  public static String percent(double ratio) {
    double percent = 100 * (ratio - 1);
    return (percent < 0 ? "-" : "+")
        + Numbers.fixed(Math.abs(percent), Math.abs(percent) < 2 ? 2 : 1)
        + "%";
  }

  public String threshold() {
    return Numbers.plain(gate.thresholdPct()) + "%";
  }
}

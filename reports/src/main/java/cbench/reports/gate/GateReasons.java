package cbench.reports.gate;

import cbench.reports.gate.GateCheck.Role;
import cbench.reports.gate.GateVerdict.Outcome;
import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sequential;
import cbench.results.Failure;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes the sentences that say why a gate's verdict is what it is. */
public record GateReasons(GateVerdict verdict) {
  private static final int MOST_CHECKS = 3;

  /** Returns the reasons for the whole verdict as one paragraph. */
  public String all() {
    var reasons = new ArrayList<String>();
    verdict.failures().forEach(failures -> describe(failures).ifPresent(reasons::add));
    switch (verdict.outcome()) {
      case BROKEN -> {}
      case PASS -> reasons.add("No gated metric is worse by " + threshold() + " or more.");
      case REGRESSION ->
          reasons.addAll(sentences(verdict.checks(), c -> c.outcome() == Outcome.REGRESSION));
      case UNDECIDED -> reasons.addAll(undecided());
    }
    return String.join(" ", reasons);
  }

  private static Optional<String> describe(GateFailures failures) {
    Failure fatal = failures.broken() != null ? failures.broken() : failures.wrong();
    if (fatal != null) {
      String who =
          failures.broken() == null
              ? fatal.contender()
              : "The baseline, " + fatal.contender() + ",";
      return Optional.of(English.sentence(who + " failed: " + fatal.message()));
    }
    if (failures.worse() == 0) {
      return Optional.empty();
    }
    String pairs = failures.worse() + " of " + Numbers.count(failures.pairs(), "pair");
    String reverse = failures.better() == 0 ? "" : ", and the reverse in " + failures.better();
    return Optional.of(
        "%s crashed or failed requests where the baseline did not in %s%s."
            .formatted(failures.match().candidate(), pairs, reverse));
  }

  private List<String> undecided() {
    List<GateCheck> open = verdict.checks().stream().filter(GateCheck::preventsPass).toList();
    boolean tooFew = verdict.pairs() < Sequential.LEAST_PAIRS;
    var sentences = new ArrayList<String>();
    if (!verdict.run().results().complete()) {
      sentences.add("The gate was interrupted.");
    } else if (verdict.wantsMore()) {
      String end = tooFew ? ", and a verdict takes " + Sequential.LEAST_PAIRS + "." : ".";
      sentences.add("The budget ran out after " + Numbers.count(verdict.pairs(), "pair") + end);
    }
    sentences.addAll(sentences(open, check -> check.role() == Role.UNPROVABLE || !tooFew));
    List<OptionalInt> needed =
        open.stream().filter(c -> c.role() == Role.REQUIRED).map(GateCheck::pairsNeeded).toList();
    if (verdict.pairs() == 0 || needed.isEmpty()) {
      return sentences;
    }
    if (needed.stream().allMatch(OptionalInt::isPresent)) {
      int pairs = needed.stream().mapToInt(OptionalInt::getAsInt).max().orElseThrow();
      Stream<Sequential> changes = open.stream().map(GateCheck::change).filter(Objects::nonNull);
      int fewest = changes.mapToInt(Sequential::pairs).min().orElse(1);
      double seconds = 1.1 * Math.max(pairs, fewest + 1) * verdict.gate().spentS() / fewest;
      String budget = " --budget " + (long) Math.ceil(seconds / 60) + "m.";
      String advice = tooFew ? "it takes at least" : "this should do:";
      sentences.add("If further pairs go like these, " + advice + budget);
    } else {
      sentences.add(
          "No budget is likely to decide it: the change lies too near the threshold for this noise.");
    }
    return sentences;
  }

  private List<String> sentences(List<GateCheck> checks, Predicate<GateCheck> wanted) {
    return checks.stream().filter(wanted).limit(MOST_CHECKS).map(this::sentence).toList();
  }

  /** Says what a check found: "CPU per request with 64 users rose 9.8% (+6.1% to +12.0%)." */
  public String sentence(GateCheck check) {
    Sequential change = check.change();
    if (change == null || check.role() == Role.UNPROVABLE) {
      String why = check.remark().isEmpty() ? "no pair measured it" : check.remark();
      return name(check) + " can't be judged: " + why + ".";
    }
    String size = Unit.PERCENT.format(100 * Math.abs(Math.expm1(change.mean())));
    String verb = change.mean() < 0 ? " fell " : " rose ";
    String found = name(check) + verb + size + English.aside(range(check, change));
    if (check.outcome() == Outcome.UNDECIDED
        && change.pairs() >= Sequential.LEAST_PAIRS
        && check.role() == Role.REQUIRED) {
      String worst = Unit.PERCENT.format(100 * check.rule().loss(change, check.metric()).high());
      return found + ", which rules out only a loss of more than " + worst + ".";
    }
    return found + ".";
  }

  /** Names a check at the start of a sentence, as in "CPU per request with 64 users". */
  public String name(GateCheck check) {
    String whose = verdict.gate().matches().size() > 1 ? " of " + check.match().candidate() : "";
    return English.capital(check.metric().label()) + whose + " " + check.point().phrase();
  }

  public static String range(GateCheck check, Sequential change) {
    Interval ratio = check.rule().ratio(change, check.metric());
    return ratio.bounded()
        ? percent(ratio.low()) + " to " + percent(ratio.high())
        : "too few pairs";
  }

  /** Writes a ratio as a signed change, so that 1.098 becomes "+9.8%". */
  public static String percent(double ratio) {
    double size = Math.abs(100 * (ratio - 1));
    return (ratio < 1 ? "-" : "+") + Numbers.fixed(size, size < 2 ? 2 : 1) + "%";
  }

  public String threshold() {
    return Numbers.plain(verdict.gate().thresholdPct()) + "%";
  }
}

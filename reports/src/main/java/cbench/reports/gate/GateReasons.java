package cbench.reports.gate;

import cbench.reports.gate.GateCheck.Role;
import cbench.reports.gate.GateVerdict.Outcome;
import cbench.reports.page.English;
import cbench.reports.stats.Sequential;
import cbench.results.Failure;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the sentences that say why a gate's verdict is what it is. */
public record GateReasons(GateVerdict verdict) {
  private static final int MOST_CHECKS = 3;

  /** Returns the reasons for the whole verdict as one paragraph. */
  public String all() {
    var reasons = new ArrayList<String>();
    verdict.failures().forEach(failures -> describe(failures).ifPresent(reasons::add));
    switch (verdict.outcome()) {
      case BROKEN -> {}
      case PASS -> reasons.add("No figure has become worse by as much as its threshold.");
      case REGRESSION -> reasons.addAll(regressions());
      case UNDECIDED -> reasons.addAll(undecided());
    }
    return String.join(" ", reasons);
  }

  private Optional<String> describe(GateFailures failures) {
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
        "%s crashed or failed requests where the baseline did not in %s%s.%s"
            .formatted(
                failures.match().candidate(),
                pairs,
                reverse,
                commonestCause(failures.match().candidate())));
  }

  private String commonestCause(String contender) {
    return verdict.run().cells().stream()
        .filter(cell -> cell.contender().equals(contender))
        .flatMap(cell -> cell.failureCauses().entrySet().stream())
        .max(Map.Entry.comparingByValue())
        .map(cause -> " The commonest cause: " + cause.getKey() + ".")
        .orElse("");
  }

  private List<String> regressions() {
    List<GateCheck> failed =
        verdict.checks().stream()
            .filter(check -> check.outcome() == Outcome.REGRESSION)
            .sorted(Comparator.comparing(check -> check.criterion().topic()))
            .toList();
    Optional<String> waiting =
        failed.stream().map(this::waiting).flatMap(Optional::stream).findFirst();
    // Figures of one topic tend to move together, and the table has them all.
    var told = new HashSet<List<?>>();
    var sentences =
        new ArrayList<>(
            sentences(
                failed,
                check ->
                    (waiting.isEmpty() || check.criterion().metric() != Metric.CPU_PER_REQUEST)
                        && told.add(
                            Arrays.asList(
                                check.match(),
                                check.criterion().topic(),
                                check.criterion().request()))));
    waiting.ifPresent(sentences::add);
    if (!failed.isEmpty() && failed.getFirst().criterion().topic() == Criterion.Topic.ANSWERS) {
      sentences.addFirst("The answers changed.");
      sentences.add("If that is meant, add --accept-answers.");
    }
    return sentences;
  }

  /** Says where the time went if a latency has grown far more than the CPU time. */
  private Optional<String> waiting(GateCheck slower) {
    Metric metric = slower.criterion().metric();
    GateCheck cpu = beside(slower, Metric.CPU_PER_REQUEST);
    if (metric == null || !metric.isLatency() || cpu == null || growth(cpu) > growth(slower) / 4) {
      return Optional.empty();
    }
    String kind = slower.criterion().request();
    Set<String> kinds =
        kind != null
            ? Set.of(kind)
            : verdict
                .run()
                .find(slower.point(), slower.match().candidate())
                .orElseThrow()
                .rounds()
                .getFirst()
                .byRequest()
                .keySet();
    GateCheck calls = beside(slower, Metric.OUTBOUND_CALLS);
    return Optional.of(
        "The %srequests mostly wait longer: CPU per request changed by %s%s."
            .formatted(
                kinds.size() == 1 ? kinds.iterator().next() + " " : "",
                new CheckText(cpu).change(),
                calls == null || calls.after().value() == 0
                    ? ""
                    : ", with " + new CheckText(calls).fromTo()));
  }

  private @Nullable GateCheck beside(GateCheck check, Metric metric) {
    return verdict.checks().stream()
        .filter(
            each ->
                each.match().equals(check.match())
                    && each.point().equals(check.point())
                    && each.criterion().metric() == metric
                    && each.change() != null)
        .findFirst()
        .orElse(null);
  }

  private static double growth(GateCheck check) {
    return check.after().value() / check.before() - 1;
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
    long cold = verdict.coldMeasurements();
    if (cold > 0) {
      sentences.add(
          "A server that has not warmed up gives no verdict, which leaves out %s. Remove load.warmup, or give a longer one."
              .formatted(Numbers.count(cold, "measurement")));
    }
    sentences.addAll(sentences(open, check -> check.role() == Role.UNPROVABLE || !tooFew));
    List<GateCheck> required = open.stream().filter(c -> c.role() == Role.REQUIRED).toList();
    if (verdict.pairs() == 0 || required.isEmpty()) {
      return sentences;
    }
    OptionalInt needed = pairsNeeded(required);
    if (needed.isPresent()) {
      int pairs = needed.getAsInt();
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

  /** One check is enough for a regression, whereas a pass takes them all. */
  private static OptionalInt pairsNeeded(List<GateCheck> checks) {
    List<OptionalInt> toPass =
        checks.stream().map(check -> check.pairsNeeded(Outcome.PASS)).toList();
    return toPass.stream().allMatch(OptionalInt::isPresent)
        ? toPass.stream().mapToInt(OptionalInt::getAsInt).max()
        : checks.stream()
            .flatMapToInt(check -> check.pairsNeeded(Outcome.REGRESSION).stream())
            .min();
  }

  private List<String> sentences(List<GateCheck> checks, Predicate<GateCheck> wanted) {
    return checks.stream().filter(wanted).limit(MOST_CHECKS).map(this::sentence).toList();
  }

  /**
   * Says what a check found: "CPU with 64 users: 311 → 343 µs per request, +10.1% (+6.1% to
   * +12.0%)."
   */
  public String sentence(GateCheck check) {
    Sequential change = check.change();
    if (change == null || check.role() == Role.UNPROVABLE) {
      return name(check)
          + " can't be judged: "
          + (check.remark().isEmpty() ? "no pair measured it" : check.remark())
          + ".";
    }
    var text = new CheckText(check);
    String found =
        name(check).replaceFirst(" per request", "")
            + ": "
            + text.fromTo()
            + ", "
            + text.change()
            + English.aside(text.range());
    if (!check.preventsPass()
        || check.outcome() != Outcome.UNDECIDED
        || change.pairs() < Sequential.LEAST_PAIRS) {
      return found + ".";
    }
    return found
        + (check.outliers().isEmpty()
            ? ", so it could be as bad as " + text.worst() + "."
            : ", but " + outliers(check) + ".");
  }

  /** Gives the figures of the pairs that lie far out against the candidate. */
  public static String outliers(GateCheck check) {
    return English.list(check.outliers().stream().map(new CheckText(check)::outlier).toList());
  }

  /** Names a check at the start of a sentence, as in "CPU per request with 64 users". */
  public String name(GateCheck check) {
    String whose = verdict.gate().matches().size() > 1 ? " of " + check.match().candidate() : "";
    return English.capital(check.criterion().label()) + whose + " " + check.point().phrase();
  }
}

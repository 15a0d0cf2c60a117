package cbench.harness.plan;

import cbench.reports.Metric;
import cbench.reports.Verdict;
import cbench.reports.Verdicts;
import cbench.reports.data.Claim;
import cbench.reports.data.Failure;
import cbench.reports.data.Load;
import cbench.reports.data.Measurement;
import cbench.reports.data.Results;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses the next trial from the results so far, and from nothing else. Repeating an invalid
 * measurement, adding rounds and resuming a run are therefore all the same thing.
 */
public final class Rounds {
  public static final int MOST_ATTEMPTS = 3;
  public static final int MOST_ADDED_ROUNDS = 5;

  /** One failure may be chance. After two, further trials of that contender only cost time. */
  private static final int MOST_FAILURES = 2;

  private static final double LIGHT_FOREIGN_PCT = 10;

  private record Cell(String contender, Map<String, String> variables, Load load) {}

  private final Plan plan;
  private final Results results;
  private final Map<Cell, List<Measurement>> taken;

  public Rounds(Plan plan, Results results) {
    this.plan = plan;
    this.results = results;
    this.taken =
        results.measurements().stream()
            .collect(Collectors.groupingBy(m -> new Cell(m.contender(), m.variables(), m.load())));
  }

  /** The trials known to remain, in order; empty when the run is over. */
  public List<TrialSpec> remaining() {
    int planned = plan.scenario().rounds();
    var trials = new ArrayList<TrialSpec>();
    for (int round = 1; round <= planned; round++) {
      trials.addAll(remaining(round, (_, _) -> true));
    }
    // What disturbed a measurement needs time to pass: a second attempt waits for the end of its
    // round, and a last one for the end of them all.
    trials.sort(
        Comparator.comparing((TrialSpec trial) -> attempt(trial) == MOST_ATTEMPTS)
            .thenComparingInt(TrialSpec::round)
            .thenComparingInt(Rounds::attempt));
    // A single round asks for figures, not verdicts.
    for (int round = planned + 1;
        planned > 1 && trials.isEmpty() && round <= planned + MOST_ADDED_ROUNDS;
        round++) {
      List<Claim.Selector> open = undecidedBefore(round);
      if (open.isEmpty()) {
        break;
      }
      trials.addAll(
          remaining(
              round,
              (entry, stage) ->
                  open.stream()
                      .anyMatch(
                          s ->
                              entry.is(s.contender(), s.variables())
                                  && s.load().equals(stage.load()))));
    }
    return trials;
  }

  /** Whether some measurement was still invalid after its last attempt. */
  public boolean gaveUp() {
    return results.measurements().stream()
        .anyMatch(m -> !m.valid() && m.attempt() >= MOST_ATTEMPTS);
  }

  private List<TrialSpec> remaining(
      int round, java.util.function.BiPredicate<Entry, Stage> wanted) {
    long seed = new SplittableRandom(plan.scenario().seed() * 1_000_003 + round).nextLong();
    var entries = new ArrayList<>(plan.entries());
    Collections.shuffle(entries, new SplittableRandom(seed));
    var trials = new ArrayList<TrialSpec>();
    for (Entry entry : entries) {
      List<TrialSpec.Attempt> attempts =
          entry.stages().stream()
              .filter(stage -> wanted.test(entry, stage))
              .flatMap(stage -> attempt(entry, stage, round).stream())
              .toList();
      if (!attempts.isEmpty() && !failed(entry, round)) {
        trials.add(new TrialSpec(entry, round, seed, attempts));
      }
    }
    return trials;
  }

  private Optional<TrialSpec.Attempt> attempt(Entry entry, Stage stage, int round) {
    List<Measurement> all =
        taken.getOrDefault(
            new Cell(entry.contender().name(), entry.variables(), stage.load()), List.of());
    List<Measurement> tries = all.stream().filter(m -> m.round() == round).toList();
    if (tries.size() >= MOST_ATTEMPTS || tries.stream().anyMatch(Measurement::valid)) {
      return Optional.empty();
    }
    return Optional.of(new TrialSpec.Attempt(stage, tries.size() + 1, precedent(all, tries)));
  }

  /**
   * The foreign load that would count as steady if it recurred. A neighbour's storm can outlast two
   * attempts, so a heavy one is taken for steady only at the last, and never if some round was
   * spared.
   */
  private static double precedent(List<Measurement> all, List<Measurement> tries) {
    double last = tries.isEmpty() ? 0 : foreignPct(tries.getLast());
    if (!tries.isEmpty() && last <= LIGHT_FOREIGN_PCT) {
      return last;
    }
    return all.stream()
        .filter(Measurement::valid)
        .mapToDouble(Rounds::foreignPct)
        .min()
        .orElse(tries.size() == MOST_ATTEMPTS - 1 ? last : 0);
  }

  private static double foreignPct(Measurement m) {
    return Objects.requireNonNullElse(Metric.FOREIGN.read(m, null), 0.0);
  }

  private static int attempt(TrialSpec trial) {
    return trial.attempts().stream().mapToInt(TrialSpec.Attempt::number).max().orElseThrow();
  }

  private boolean failed(Entry entry, int round) {
    List<Failure> failures =
        results.failures().stream().filter(f -> entry.is(f.contender(), f.variables())).toList();
    return failures.size() >= MOST_FAILURES || failures.stream().anyMatch(f -> f.round() == round);
  }

  /** Judged on the earlier rounds alone, so that a round once begun is finished. */
  private List<Claim.Selector> undecidedBefore(int round) {
    List<Measurement> earlier =
        results.measurements().stream().filter(m -> m.round() < round).toList();
    var before =
        new Results(
            results.format(),
            false,
            results.scenario(),
            results.design(),
            results.environment(),
            earlier,
            results.failures());
    return Verdicts.of(before).stream()
        .filter(Verdict::moreRoundsCouldDecide)
        .map(Verdict::claim)
        .flatMap(
            claim -> Stream.concat(Stream.of(claim.subject()), Stream.ofNullable(claim.over())))
        .toList();
  }
}

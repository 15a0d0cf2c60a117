package cbench.harness.schedule;

import static java.util.Objects.requireNonNull;

import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.reports.gate.GateVerdict;
import cbench.reports.gate.NewRequests;
import cbench.reports.stats.Sequential;
import cbench.results.Design;
import cbench.results.Failure;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The schedule of a gate. Each round runs every baseline right beside its candidate, and of every
 * two rounds each side goes first in one.
 */
public record Pairs(Plan plan, Gate gate) implements Schedule {
  @Override
  public Design describe(Design design, double spentS) {
    return design.withRounds(Sequential.LEAST_PAIRS).withGate(gate.withSpentS(spentS));
  }

  /**
   * Both sides get the same work, since calibrating each for itself would hide a slower CPU step.
   */
  @Override
  public Optional<Gate.Match> sharedWork(TrialSpec trial) {
    String name = trial.planned().contender().name();
    return gate.matches().stream().filter(match -> match.includes(name)).findFirst();
  }

  /** Returns the seconds of the budget that had been used when these results were saved. */
  public static double spentS(Results results) {
    return requireNonNull(results.design().gate()).spentS();
  }

  /** Only the trials of the current round are known. */
  @Override
  public List<TrialSpec> remaining(Results results) {
    int round =
        IntStream.concat(
                results.measurements().stream().mapToInt(Measurement::round),
                results.failures().stream().mapToInt(Failure::round))
            .max()
            .orElse(0);
    List<TrialSpec> unfinished = round == 0 ? List.of() : remaining(results, round);
    if (!unfinished.isEmpty()) {
      // A disturbed measurement is not worth overrunning the budget for.
      return spentS(results) < gate.budgetS()
          ? unfinished
          : unfinished.stream().filter(trial -> trial.attempt() == 1).toList();
    }
    boolean affordable = round == 0 || spentS(results) * (round + 1) / round <= gate.budgetS();
    return affordable && GateVerdict.of(results).wantsMore()
        ? remaining(results, round + 1)
        : List.of();
  }

  private List<TrialSpec> remaining(Results results, int round) {
    var attempts = new Attempts(results);
    var coins = new SplittableRandom(Attempts.seed(plan, -((round + 1) / 2)));
    var trials = new ArrayList<TrialSpec>();
    List<Measurement> earlier =
        results.measurements().stream().filter(m -> m.round() < round).toList();
    for (Gate.Match match : gate.matches()) {
      Set<String> added = NewRequests.of(earlier, match);
      for (PlannedContender baseline : plan.contenders()) {
        for (PlannedContender candidate : plan.contenders()) {
          if (baseline.contender().name().equals(match.baseline())
              && candidate.is(match.candidate(), baseline.variables())) {
            List<PlannedContender> pair = List.of(baseline, candidate);
            for (PlannedContender planned :
                coins.nextBoolean() == (round % 2 == 0) ? pair : pair.reversed()) {
              attempts
                  .trial(without(added, planned), round, Attempts.seed(plan, round), _ -> true)
                  .ifPresent(trial -> trials.add(trial.withWaitsForCompilers(true)));
            }
          }
        }
      }
    }
    return trials;
  }

  /**
   * Serving a request that the baseline can't would count against the candidate, so neither gets
   * it.
   */
  public static PlannedContender without(Set<String> kinds, PlannedContender planned) {
    return planned.withRequests(
        planned.requests().stream().filter(kind -> !kinds.contains(kind.name())).toList());
  }
}

package cbench.harness.schedule;

import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.Verdict;
import cbench.reports.stats.Contrast;
import cbench.results.Claim;
import cbench.results.Measurement;
import cbench.results.Results;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * The schedule of {@code run}: every contender in each round, in shuffled order, and further rounds
 * of whatever is still undecided.
 */
public record Rounds(Plan plan) implements Schedule {
  public static final int MOST_ATTEMPTS = 4;

  /** One failure may be chance. After two, further trials of that contender only cost time. */
  private static final int MOST_FAILURES = 2;

  @Override
  public List<TrialSpec> remaining(Results results) {
    var attempts = new Attempts(results);
    int rounds = plan.scenario().rounds();
    var trials = new ArrayList<TrialSpec>();
    for (int round = 1; round <= rounds; round++) {
      trials.addAll(remaining(attempts, round, (_, _) -> true));
    }
    // A disturbance needs time to pass, so a repeat waits for the end of its round, and the last
    // repeat for the end of the run.
    trials.sort(
        Comparator.comparing((TrialSpec trial) -> trial.attempt() == MOST_ATTEMPTS)
            .thenComparingInt(TrialSpec::round)
            .thenComparingInt(TrialSpec::attempt));
    // A single round asks for figures, not verdicts.
    for (int round = rounds + 1;
        rounds > 1 && trials.isEmpty() && round <= rounds + ClaimJudge.MOST_ADDED_ROUNDS;
        round++) {
      List<Claim.Selector> open = undecidedBefore(results, round);
      if (open.isEmpty()) {
        break;
      }
      trials.addAll(
          remaining(
              attempts,
              round,
              (planned, stage) ->
                  open.stream()
                      .anyMatch(
                          s ->
                              planned.is(s.contender(), s.variables())
                                  && s.load().equals(stage.load()))));
    }
    return trials;
  }

  /** Whether some measurement was still invalid after its last attempt. */
  public static boolean gaveUp(Results results) {
    return results.measurements().stream()
        .anyMatch(m -> !m.valid() && m.attempt() >= MOST_ATTEMPTS);
  }

  private List<TrialSpec> remaining(
      Attempts attempts, int round, BiPredicate<PlannedContender, Stage> wanted) {
    long seed = Attempts.seed(plan, round);
    var contenders = new ArrayList<>(plan.contenders());
    Collections.shuffle(contenders, new SplittableRandom(seed));
    var trials = new ArrayList<TrialSpec>();
    for (PlannedContender planned : contenders) {
      if (attempts.failures(planned).size() < MOST_FAILURES) {
        attempts
            .trial(planned, round, seed, stage -> wanted.test(planned, stage))
            .ifPresent(trials::add);
      }
    }
    return trials;
  }

  /** Looks only at the earlier rounds, so that a round that has begun is always finished. */
  private List<Claim.Selector> undecidedBefore(Results results, int round) {
    List<Measurement> earlier =
        results.measurements().stream().filter(m -> m.round() < round).toList();
    var run = new MeasuredRun(results.withMeasurements(earlier));
    Stream<Claim.Selector> ofClaims =
        ClaimJudge.of(run).stream()
            .filter(Verdict::moreRoundsCouldDecide)
            .flatMap(verdict -> verdict.claim().sides().stream());
    boolean tieBreak = plan.scenario().tieBreak() && round == plan.scenario().rounds() + 1;
    return Stream.concat(ofClaims, tieBreak ? tooClose(run) : Stream.empty()).toList();
  }

  /** Returns the contenders whose gap to a leader is too close to call, with those leaders. */
  private static Stream<Claim.Selector> tooClose(MeasuredRun run) {
    return run.points().stream()
        .flatMap(point -> Ranking.at(run, point).stream())
        .flatMap(
            ranking ->
                ranking.with(Contrast.Direction.TOO_CLOSE).stream()
                    .flatMap(cell -> Stream.of(cell, ranking.leader())))
        .map(
            cell ->
                new Claim.Selector(
                    cell.contender(), cell.point().variables(), cell.point().load(), null));
  }
}

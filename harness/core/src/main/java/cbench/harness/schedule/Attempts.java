package cbench.harness.schedule;

import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Stage;
import cbench.results.Failure;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds which measurements a run has taken, and which a trial has still to take. */
final class Attempts {
  private static final double LIGHT_FOREIGN_PCT = 10;

  private record Key(String contender, Map<String, String> variables, Load load) {}

  private final List<Failure> failures;
  private final Map<Key, List<Measurement>> taken;

  Attempts(Results results) {
    this.failures = results.failures();
    this.taken =
        results.measurements().stream()
            .collect(Collectors.groupingBy(m -> new Key(m.contender(), m.variables(), m.load())));
  }

  /** Returns the seed of a round, which is the same for every contender. */
  static long seed(Plan plan, int round) {
    return new SplittableRandom(plan.scenario().seed() * 1_000_003 + round).nextLong();
  }

  /** Returns a trial of the wanted stages that the round lacks, unless one has failed in it. */
  Optional<TrialSpec> trial(
      PlannedContender planned, int round, long seed, Predicate<Stage> wanted) {
    List<TrialSpec.Attempt> attempts =
        planned.stages().stream()
            .filter(wanted)
            .flatMap(stage -> attempt(planned, stage, round).stream())
            .toList();
    return attempts.isEmpty()
            || failures(planned).stream().anyMatch(failure -> failure.round() == round)
        ? Optional.empty()
        : Optional.of(new TrialSpec(planned, round, seed, attempts));
  }

  List<Failure> failures(PlannedContender planned) {
    return failures.stream().filter(f -> planned.is(f.contender(), f.variables())).toList();
  }

  private Optional<TrialSpec.Attempt> attempt(PlannedContender planned, Stage stage, int round) {
    List<Measurement> all =
        taken.getOrDefault(
            new Key(planned.contender().name(), planned.variables(), stage.load()), List.of());
    List<Measurement> tries = all.stream().filter(m -> m.round() == round).toList();
    if (tries.size() >= Rounds.MOST_ATTEMPTS || tries.stream().anyMatch(Measurement::valid)) {
      return Optional.empty();
    }
    return Optional.of(
        new TrialSpec.Attempt(stage, tries.size() + 1, steadyForeignPct(all, tries)));
  }

  /**
   * Returns the foreign load that counts as steady if the next attempt meets it again. That is the
   * least load of any valid round, or else the least of the earlier attempts. A light load needs
   * two earlier attempts, and a heavy one counts only at the last attempt, since a busy neighbour
   * can outlast two. At the last attempt, the light load of the earlier ones always counts.
   */
  private static double steadyForeignPct(List<Measurement> all, List<Measurement> tries) {
    double least = tries.stream().mapToDouble(Attempts::foreignPct).min().orElse(0);
    boolean light = least <= LIGHT_FOREIGN_PCT;
    boolean last = tries.size() == Rounds.MOST_ATTEMPTS - 1;
    double steady =
        all.stream()
            .filter(Measurement::valid)
            .mapToDouble(Attempts::foreignPct)
            .min()
            .orElse(last || (light && tries.size() > 1) ? least : 0);
    return last && light ? Math.max(least, steady) : steady;
  }

  private static double foreignPct(Measurement m) {
    return Objects.requireNonNullElse(Metric.FOREIGN.read(m, null), 0.0);
  }
}

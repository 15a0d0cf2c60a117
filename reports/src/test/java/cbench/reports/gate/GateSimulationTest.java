package cbench.reports.gate;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.gate.GateVerdict.Outcome;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.reports.stats.Sequential;
import cbench.results.Gate;
import cbench.results.metrics.Metric;
import cbench.results.metrics.TieBand;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded gates of three metrics, looked at after each of up to 30 pairs. */
final class GateSimulationTest {
  private static final int METRICS = 3;
  private static final int LOOKS = 30;
  private static final int GATES = 1500;

  /** So low that only the interval stands between noise and an alarm. */
  private static final double NO_THRESHOLD = 1e-4;

  /** How one process's figure strays, as a logarithm. */
  enum Noise {
    NORMAL,
    /** One process in ten is much slower. */
    OUTLIERS,
    /** The compiler leaves half of the processes slower. */
    TWO_KINDS,
    /** The first of a pair is slower. */
    ORDER;

    double draw(RandomGenerator random, boolean first, boolean unlucky) {
      return switch (this) {
        case NORMAL -> 0.03 * random.nextGaussian();
        case OUTLIERS ->
            0.01 * random.nextGaussian()
                + (random.nextInt(10) == 0 ? 0.3 * random.nextExponential() : 0);
        case TWO_KINDS -> 0.001 * random.nextGaussian() + (unlucky ? 0.08 : 0);
        case ORDER -> 0.002 * random.nextGaussian() + (first ? 0.03 : 0);
      };
    }
  }

  @ParameterizedTest
  @EnumSource
  void identicalCodeRaisesAnAlarmInAtMostOneGateOfAHundred(Noise noise) {
    assertThat(share(Outcome.REGRESSION, GATES, noise, 0, judge(NO_THRESHOLD)))
        .isLessThanOrEqualTo(0.01);
  }

  @Test
  void aPlainIntervalAtEachLookWouldRaiseFalseAlarms() {
    BiFunction<Sample, Sample, Outcome> plain =
        (candidate, baseline) ->
            Contrast.of(candidate, baseline, TieBand.percent(0), Contrast.Pairing.BY_ROUND)
                        .orElseThrow()
                        .direction()
                    == Contrast.Direction.HIGHER
                ? Outcome.REGRESSION
                : Outcome.UNDECIDED;
    assertThat(share(Outcome.REGRESSION, 200, Noise.NORMAL, 0, plain)).isGreaterThan(0.15);
  }

  @ParameterizedTest
  @EnumSource
  void twiceTheThresholdIsCaughtNineTimesOfTen(Noise noise) {
    assertThat(share(Outcome.REGRESSION, 200, noise, 0.1, judge(0.05))).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void aSlowDownOfTheThresholdRarelyPasses() {
    assertThat(share(Outcome.PASS, 500, Noise.NORMAL, 0.05, judge(0.05))).isLessThanOrEqualTo(0.05);
    assertThat(share(Outcome.PASS, 200, Noise.NORMAL, 0, judge(0.05))).isGreaterThan(0.8);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.2, 0.5, 0.8})
  void failuresThatBothSidesHaveRarelyRaiseAnAlarm(double chance) {
    var random = new SplittableRandom(1);
    int gates = 50_000;
    int alarms = 0;
    for (int gate = 0; gate < gates; gate++) {
      int worse = 0;
      int better = 0;
      for (int pairs = 1; pairs <= LOOKS; pairs++) {
        int difference =
            Boolean.compare(random.nextDouble() < chance, random.nextDouble() < chance);
        worse += difference > 0 ? 1 : 0;
        better += difference < 0 ? 1 : 0;
        if (new GateFailures(new Gate.Match("a", "b"), pairs, worse, better, null, null).recur()) {
          alarms++;
          break;
        }
      }
    }
    assertThat((double) alarms / gates).isLessThanOrEqualTo(0.01 - GateCheckPlanner.ALARM_RISK);
  }

  private static BiFunction<Sample, Sample, Outcome> judge(double threshold) {
    var rule = new GateCheck.Rule(threshold, GateCheckPlanner.ALARM_RISK / METRICS);
    return (candidate, baseline) ->
        rule.judge(Sequential.of(candidate, baseline).orElseThrow(), Metric.CPU_PER_REQUEST);
  }

  private static double share(
      Outcome wanted,
      int gates,
      Noise noise,
      double slowDown,
      BiFunction<Sample, Sample, Outcome> judge) {
    // Each gate has its own generator, so the share does not depend on the order of the threads.
    List<SplittableRandom> randoms =
        Stream.generate(new SplittableRandom(1)::split).limit(gates).toList();
    Stream<Outcome> outcomes =
        randoms.parallelStream().map(random -> gate(random, noise, slowDown, judge));
    return (double) outcomes.filter(wanted::equals).count() / gates;
  }

  /** Only the first metric is slowed. */
  private static Outcome gate(
      RandomGenerator random,
      Noise noise,
      double slowDown,
      BiFunction<Sample, Sample, Outcome> judge) {
    List<Sample> sides =
        Stream.generate(() -> new Sample(new TreeMap<>())).limit(2 * METRICS).toList();
    boolean candidateFirst = false;
    for (int pair = 1; pair <= LOOKS; pair++) {
      candidateFirst = pair % 2 == 1 ? random.nextBoolean() : !candidateFirst;
      boolean[] unlucky = {random.nextBoolean(), random.nextBoolean()};
      var outcomes = EnumSet.noneOf(Outcome.class);
      for (int metric = 0; metric < METRICS; metric++) {
        Sample candidate = sides.get(2 * metric);
        Sample baseline = sides.get(2 * metric + 1);
        candidate
            .rounds()
            .put(
                pair,
                Interval.exactly(
                    (metric == 0 ? 1 + slowDown : 1)
                        * Math.exp(noise.draw(random, candidateFirst, unlucky[0]))));
        baseline
            .rounds()
            .put(pair, Interval.exactly(Math.exp(noise.draw(random, !candidateFirst, unlucky[1]))));
        outcomes.add(judge.apply(candidate, baseline));
      }
      if (outcomes.iterator().next() != Outcome.UNDECIDED) {
        return outcomes.iterator().next();
      }
    }
    return Outcome.UNDECIDED;
  }
}

package cbench.reports.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.reports.analysis.Draft;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.gate.GateVerdict.Outcome;
import cbench.reports.stats.Contrast;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Sample;
import cbench.reports.stats.Sequential;
import cbench.results.Gate;
import cbench.results.Measurement;
import cbench.results.metrics.Metric;
import cbench.results.metrics.TieBand;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded gates of every default criterion together, looked at after each of up to 30 pairs. */
@Tag("simulation")
final class GateSimulationTest {
  /**
   * The criteria of a gate on a JVM that serves two kinds of request, with their shares of the
   * risk.
   */
  private static final List<GateCheck> CHECKS = defaultChecks();

  private static final int LOOKS = 30;
  private static final int GATES = 1500;

  /** So low that only the interval stands between noise and an alarm. */
  private static final double NO_THRESHOLD = 1e-4;

  private interface Judge {
    Outcome of(GateCheck check, Sample candidate, Sample baseline);
  }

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
  void theSimulatedChecksCoverEveryTopicAndShareTheWholeRisk() {
    assertThat(CHECKS)
        .extracting(check -> check.criterion().topic())
        .contains(Criterion.Topic.values());
    assertThat(CHECKS.getFirst().criterion().metric()).isEqualTo(Metric.CPU_PER_REQUEST);
    assertThat(CHECKS.stream().mapToDouble(GateCheck::alarmRisk).sum())
        .isCloseTo(GateCheckPlanner.ALARM_RISK, within(1e-12));
  }

  @Test
  void aPlainIntervalAtEachLookWouldRaiseFalseAlarms() {
    Judge plain =
        (_, candidate, baseline) ->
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

  private static List<GateCheck> defaultChecks() {
    var run = new MadeUpRun();
    run.gate =
        new Gate(
            List.of(new Gate.Match("url", "command")), 5, List.of(), 300, 0, List.of(), null, null);
    for (String name : List.of("url", "command")) {
      var draft =
          new Draft(name, 1, MadeUpRun.USERS)
              .responded("page", 2000, 4, 200, 900)
              .responded("export", 200, 9, 200, 900)
              .failed(1);
      draft.cpu = new Measurement.Cpu(null, null, 0.0, 1.0, 500.0);
      draft.throughput = 1000.0;
      draft.services = new Measurement.Services(200);
      Stream.of(Metric.ALLOCATED, Metric.OUTBOUND_CALLS, Metric.LIVE_HEAP)
          .forEach(metric -> draft.counters.put(metric, 1.0));
      run.add(draft);
    }
    return GateVerdict.of(run.build()).checks();
  }

  /**
   * The main criteria get {@code threshold}. The others keep their own, unless it is next to none.
   */
  private static Judge judge(double threshold) {
    return (check, candidate, baseline) -> {
      Criterion own = check.criterion();
      double share =
          own.topic() == Criterion.Topic.MAIN || threshold == NO_THRESHOLD
              ? threshold
              : own.threshold().share();
      var criterion =
          Criterion.of(own.topic(), own.metric(), own.request(), new Threshold(share, 0));
      return new GateCheck(
              check.match(),
              check.point(),
              criterion,
              baseline,
              candidate,
              Sequential.of(candidate, baseline).orElseThrow(),
              check.alarmRisk(),
              check.role(),
              "")
          .outcome();
    };
  }

  private static double share(
      Outcome wanted, int gates, Noise noise, double slowDown, Judge judge) {
    // Each gate has its own generator, so the share does not depend on the order of the threads.
    List<SplittableRandom> randoms =
        Stream.generate(new SplittableRandom(1)::split).limit(gates).toList();
    Stream<Outcome> outcomes =
        randoms.parallelStream().map(random -> gate(random, noise, slowDown, judge));
    return (double) outcomes.filter(wanted::equals).count() / gates;
  }

  /** Only the first metric is slowed. */
  private static Outcome gate(RandomGenerator random, Noise noise, double slowDown, Judge judge) {
    List<Sample> sides =
        Stream.generate(() -> new Sample(new TreeMap<>())).limit(2L * CHECKS.size()).toList();
    boolean candidateFirst = false;
    for (int pair = 1; pair <= LOOKS; pair++) {
      candidateFirst = pair % 2 == 1 ? random.nextBoolean() : !candidateFirst;
      boolean[] unlucky = {random.nextBoolean(), random.nextBoolean()};
      var outcomes = EnumSet.noneOf(Outcome.class);
      for (int metric = 0; metric < CHECKS.size(); metric++) {
        int sign = CHECKS.get(metric).criterion().worse() < 0 ? -1 : 1;
        Sample candidate = sides.get(2 * metric);
        Sample baseline = sides.get(2 * metric + 1);
        candidate
            .rounds()
            .put(
                pair,
                Interval.exactly(
                    (metric == 0 ? 1 + slowDown : 1)
                        * Math.exp(sign * noise.draw(random, candidateFirst, unlucky[0]))));
        baseline
            .rounds()
            .put(
                pair,
                Interval.exactly(Math.exp(sign * noise.draw(random, !candidateFirst, unlucky[1]))));
        outcomes.add(judge.of(CHECKS.get(metric), candidate, baseline));
      }
      if (outcomes.iterator().next() != Outcome.UNDECIDED) {
        return outcomes.iterator().next();
      }
    }
    return Outcome.UNDECIDED;
  }
}

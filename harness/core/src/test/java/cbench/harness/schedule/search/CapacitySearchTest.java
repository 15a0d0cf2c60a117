package cbench.harness.schedule.search;

import static cbench.harness.assess.SimulatedServer.queue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.harness.assess.Assessment;
import cbench.harness.assess.SimulatedServer;
import cbench.harness.load.LoadSpec;
import cbench.reports.analysis.Backlog;
import cbench.results.Capacity;
import cbench.results.LatencyTarget;
import cbench.results.Measurement;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Searches on simulated queues, against what queueing theory says exactly. */
final class CapacitySearchTest {
  private static final double UNBOUNDED = Double.POSITIVE_INFINITY;
  private static final double SERVICE_S = 0.0041;
  private static final int RUNS = 15;

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @ValueSource(doubles = {20, 50})
  void oneBlockingThreadAgreesWithMd1(double targetMs) {
    double exact =
        highest(1 / SERVICE_S, rate -> md1WaitsAtMost(targetMs / 1e3 - SERVICE_S, rate) >= 0.99);
    assertAgrees(
        exact, () -> search(targetMs, 1 / SERVICE_S, probe -> measure(probe, 0, oneThread())));
  }

  @Test
  void aServerThatShedsLoadIsHeldToOneFailureInAThousand() {
    // M/M/1 at 2,000 a second, which refuses what would wait for more than 20 service times.
    double exact =
        highest(
            2000,
            rate -> {
              double load = rate / 2000;
              double tail = load * Math.exp(-20 * (1 - load));
              return (1 - load) * tail / (1 - load * tail) <= 0.001;
            });
    assertAgrees(
        exact,
        () ->
            search(
                100,
                2000,
                probe -> measure(probe, 0, queue(1, () -> random.nextExponential() / 2000, 0.01))));
  }

  @Test
  void aLaxTargetIsNotMetByAGrowingBacklog() {
    Capacity found = search(5000, 1 / SERVICE_S, probe -> measure(probe, 0, oneThread())).result();
    assertThat(found.rps() * SERVICE_S).isBetween(0.88, 1.03);
    assertThat(found.probes())
        .extracting(Capacity.Probe::missed)
        .contains("the backlog kept growing");
  }

  @Test
  void neitherChanceNorALatePauseIsGrowth() {
    assertThat(
            Stream.generate(
                    () -> measure(new CapacitySearch.Probe(0.93 / SERVICE_S, 8), 0, oneThread()))
                .limit(40)
                .filter(Backlog::grew))
        .isEmpty();
    assertThat(
            Backlog.grew(
                measure(new CapacitySearch.Probe(200, 8), 0, due -> due > 7.5 ? 8.1 : due + 0.004)))
        .isFalse();
    assertThat(Backlog.grew(measure(new CapacitySearch.Probe(1.08 / SERVICE_S, 8), 0, oneThread())))
        .isTrue();
  }

  @Test
  void onlyALongProbeConfirms() {
    // Short probes meet the target up to 400, but long ones only up to 250.
    CapacitySearch search =
        search(20, 500, probe -> cliff(probe, probe.seconds() < 8 ? 400 : 250, 0));
    Capacity found = search.result();
    assertThat(found.rps()).isBetween(215.0, 250.0);
    assertThat(found.missedRps()).isBetween(250.0, 1.15 * found.rps());
    Capacity.Probe reported = found.probes().get(search.reported());
    assertThat(reported)
        .extracting("rate", "seconds", "missed")
        .containsExactly(found.rps(), 8.0, null);
  }

  @ParameterizedTest
  @ValueSource(doubles = {150, 3000})
  void aWrongSaturatedRateOnlyCostsTime(double saturatedRps) {
    assertThat(search(20, saturatedRps, probe -> cliff(probe, 300, 0)).result().rps())
        .isBetween(255.0, 300.0);
  }

  @Test
  void aTargetOutOfReachGivesZeroAfterALowRateHasMissed() {
    CapacitySearch search = search(3, 1 / SERVICE_S, probe -> measure(probe, 0, oneThread()));
    assertThat(search.result().rps()).isZero();
    assertThat(search.result().missedRps())
        .isLessThan(10)
        .isEqualTo(search.result().probes().get(search.reported()).rate());
    assertThat(search(20, 500, probe -> measure(probe, 0, _ -> Double.NaN)).result().rps())
        .isZero();
  }

  @Test
  void aHarnessAtItsLimitGivesALowerBound() {
    Capacity found =
        search(20, 500, probe -> cliff(probe, 400, probe.rate() > 400 ? 99 : 50)).result();
    assertThat(found.rps()).isBetween(345.0, 400.0);
    assertThat(found.missedRps()).isNull();
  }

  @Test
  void anInvalidProbeIsRepeatedButNotForEver() {
    var none = new Capacity(0, null, List.of());
    CapacitySearch search =
        search(
            20,
            500,
            probe -> Assessment.withCapacity(cliff(probe, 400, 0), none, List.of("disturbed")));
    List<Capacity.Probe> probes = search.result().probes();
    assertThat(probes.subList(0, 4)).extracting(Capacity.Probe::rate).containsOnly(350.0);
    assertThat(probes.get(search.reported()).rate()).isEqualTo(search.result().rps());
  }

  @Test
  void endsWhateverTheServerDoes() {
    for (int i = 0; i < 20; i++) {
      Capacity found =
          search(20, 100, probe -> cliff(probe, random.nextDouble() * 2 * probe.rate(), 0))
              .result();
      assertThat(found.probes())
          .hasSizeLessThanOrEqualTo(17)
          .allMatch(probe -> probe.seconds() <= 60);
    }
  }

  /** A pause of 0.5 s in 20 delays 2% of the requests by over 100 ms, at any rate. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 3, 7, 11, 16})
  void aPeriodicPauseLeavesNoCapacityToALuckyProbe(double age) {
    Capacity found = search(100, 250, pausing(age, 0.5)).result();

    assertThat(found.rps()).isZero();
    assertThat(found.probes()).extracting(Capacity.Probe::seconds).contains(60.0);
  }

  /** A pause of 0.2 s in 20 delays under 1% for long, but spoils a short probe that meets it. */
  @ParameterizedTest
  @ValueSource(doubles = {10, 15, 19})
  void aPauseThatTheTargetAllowsForCostsNoCapacity(double age) {
    assertThat(search(100, 250, pausing(age, 0.2)).result().rps()).isBetween(215.0, 250.0);
  }

  @Test
  void aFarMissAtALowerRateContradictsTheConfirmedOne() {
    ProbeResult met = probeResult(400, 0.005);

    assertThat(new SearchEvidence(500, List.of(met, probeResult(300, 0.1))).contradicted())
        .isTrue();
    assertThat(new SearchEvidence(500, List.of(met, probeResult(300, 0.025))).contradicted())
        .isFalse();
    assertThat(new SearchEvidence(500, List.of(met, probeResult(450, 0.1))).contradicted())
        .isFalse();
  }

  private ProbeResult probeResult(double rate, double latencyS) {
    var probe = new CapacitySearch.Probe(rate, 20);
    return ProbeResult.of(
        probe, true, PercentileGoal.of(p99(20)), measure(probe, 0, due -> due + latencyS));
  }

  /** A server that takes 5 ms up to 250 requests a second, and pauses every 20 s of its life. */
  private Function<CapacitySearch.Probe, Measurement> pausing(double ageAtStart, double pauseS) {
    double[] age = {ageAtStart};
    return probe -> {
      double start = age[0];
      age[0] += probe.seconds();
      return measure(
          probe,
          0,
          due -> {
            double left = 20 - (start + due) % 20;
            return due + (left < pauseS ? left : 0) + (probe.rate() <= 250 ? 0.005 : 0.4);
          });
    };
  }

  @Test
  void probesGrowToResolveThePercentileAndShrinkWithTheScale() {
    assertThat(CapacitySearch.start(p99(20), 1000, 1).next())
        .contains(new CapacitySearch.Probe(700, 2));
    assertThat(CapacitySearch.start(p99(20), 1000, 0.1).next())
        .contains(new CapacitySearch.Probe(700, 0.2));
    CapacitySearch slow = search(20, 50, probe -> cliff(probe, 40, 0));
    Capacity.Probe confirming = slow.result().probes().get(slow.reported());
    assertThat(confirming.rate() * confirming.seconds()).isBetween(1000.0, 1050.0);
  }

  /** Asserts that runs of three rounds each find the exact capacity, and in little time. */
  private static void assertAgrees(double exact, Supplier<CapacitySearch> search) {
    List<Capacity> found =
        Stream.generate(search).limit(3 * RUNS).map(CapacitySearch::result).toList();
    List<Double> errors =
        IntStream.range(0, RUNS)
            .mapToObj(
                run ->
                    found.subList(3 * run, 3 * run + 3).stream().mapToDouble(Capacity::rps).sum()
                            / 3
                            / exact
                        - 1)
            .toList();
    assertThat(errors.stream().mapToDouble(error -> error).sum() / RUNS).isCloseTo(0, within(0.04));
    assertThat(errors).filteredOn(error -> Math.abs(error) > 0.1).hasSizeLessThanOrEqualTo(1);
    assertThat(
            found.stream()
                    .flatMap(c -> c.probes().stream())
                    .mapToDouble(Capacity.Probe::seconds)
                    .sum()
                / found.size())
        .isLessThan(36);
  }

  /** Returns the share of requests that wait for at most that long, by Erlang's formula. */
  private static double md1WaitsAtMost(double seconds, double rate) {
    double sum = 0;
    double factorial = 1;
    for (int k = 0; k * SERVICE_S <= seconds; factorial *= ++k) {
      double x = rate * (k * SERVICE_S - seconds);
      sum += Math.pow(x, k) / factorial * Math.exp(-x);
    }
    return (1 - rate * SERVICE_S) * sum;
  }

  private static double highest(double bound, DoublePredicate meets) {
    double rate = 0;
    for (double step = bound / 2; step > 0.01; step /= 2) {
      rate += meets.test(rate + step) ? step : 0;
    }
    return rate;
  }

  private static LatencyTarget p99(double ms) {
    return new LatencyTarget("latency_ms.p99", ms, null);
  }

  private static CapacitySearch search(
      double targetMs, double saturatedRps, Function<CapacitySearch.Probe, Measurement> server) {
    CapacitySearch search = CapacitySearch.start(p99(targetMs), saturatedRps, 1);
    while (search.next().isPresent()) {
      search = search.after(server.apply(search.next().orElseThrow()));
    }
    return search;
  }

  private static DoubleUnaryOperator oneThread() {
    return queue(1, () -> SERVICE_S, UNBOUNDED);
  }

  /** A server that takes 5 ms up to a rate, and 40 ms above it. */
  private Measurement cliff(CapacitySearch.Probe probe, double rate, double busyPct) {
    return measure(probe, busyPct, due -> due + (probe.rate() <= rate ? 0.005 : 0.04));
  }

  private Measurement measure(
      CapacitySearch.Probe probe, double busyPct, DoubleUnaryOperator server) {
    return SimulatedServer.measure(
        LoadSpec.Pace.ofRate(probe.rate(), true),
        probe.seconds(),
        random.nextLong(),
        List.of(),
        busyPct,
        server);
  }
}

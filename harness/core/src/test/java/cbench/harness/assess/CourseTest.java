package cbench.harness.assess;

import static cbench.harness.assess.SimulatedServer.queue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import cbench.harness.load.LoadSpec;
import cbench.results.Course;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.scenarios.BackendSpec;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Bursts and stalls against queues whose time to recover follows from arithmetic. */
final class CourseTest {
  private static final double UNBOUNDED = Double.POSITIVE_INFINITY;
  private static final List<BackendSpec> STALLING =
      List.of(
          new BackendSpec("pay", null, 0, new BackendSpec.Stall(3_000_000_000L, 1_000_000_000)));

  @Test
  void aBacklogCarriesOverAndDrainsAtTheSpareRate() {
    // 500 are left when the burst ends, and 250 a second are to spare.
    Course course =
        phases(queue(1, () -> 0.002, UNBOUNDED), 250, 3, 900, 0.5, 1100, 0.5, 250, 4).course();
    assertThat(course.phases())
        .extracting(phase -> phase.requests().requests().ok())
        .containsExactly(750L, 450L, 550L, 1000L);
    assertThat(course.phases().get(2).throughputRps()).isCloseTo(500, within(3.0));
    assertThat(course.phases().get(3).throughputRps()).isCloseTo(375, within(3.0));
    assertThat(course.phases().get(3).requests().latencyMs().max()).isCloseTo(1000, within(30.0));
    assertThat(course.disturbances())
        .extracting("what", "fromS", "toS")
        .containsExactly(tuple("the burst", 3.0, 4.0));
    assertThat(recovery(course)).isCloseTo(2, within(0.3));
  }

  @Test
  void aServerThatIsStillBehindHasNotRecovered() {
    assertThat(recovery(phases(queue(1, () -> 0.002, UNBOUNDED), 250, 3, 2000, 1, 250, 4).course()))
        .isNull();
  }

  @Test
  void aServerThatShedsLoadRecoversAtOnceAndItsFailuresShow() {
    Measurement m = phases(queue(1, () -> 0.002, 0.02), 250, 3, 2000, 1, 250, 4);
    assertThat(recovery(m.course())).isBetween(0.0, 0.2);
    assertThat(m.timeline()).hasSize(80);
    assertThat(m.timeline().subList(30, 41).stream().mapToLong(Measurement.Moment::failed).sum())
        .isCloseTo(1490, within(20L));
  }

  @Test
  void eachBurstIsJudgedBeforeTheNext() {
    Course course =
        phases(queue(1, () -> 0.002, UNBOUNDED), 250, 3, 750, 1, 250, 1.8, 750, 1, 250, 3).course();
    assertThat(course.disturbances())
        .hasSize(2)
        .allSatisfy(burst -> assertThat(burst.recoveryS()).isCloseTo(1, within(0.3)));
  }

  @Test
  void neitherQueueingNorSteadyErrorsLookLikeAStall() {
    var random = new SplittableRandom(1);
    long recoveredAtOnce =
        IntStream.range(0, 40)
            .mapToObj(
                seed -> {
                  DoubleUnaryOperator queue = queue(1, () -> 0.0035, UNBOUNDED);
                  return stalled(
                      seed,
                      due -> random.nextDouble() < 0.05 ? Double.NaN : queue.applyAsDouble(due));
                })
            .filter(course -> recovery(course) <= 0.2)
            .count();
    assertThat(recoveredAtOnce).isGreaterThanOrEqualTo(36);
  }

  @Test
  void aStallShowsThoughOnlyAFewRequestsMeetIt() {
    // Every tenth request needs 25 ms of one connection, which is thus half used.
    var count = new int[1];
    DoubleUnaryOperator pay = queue(1, () -> 0.025, UNBOUNDED);
    Course course =
        stalled(
            1,
            due ->
                count[0]++ % 10 > 0
                    ? due + 0.005
                    : pay.applyAsDouble(due >= 3 && due < 4 ? 4 : due));
    assertThat(course.phases()).isEmpty();
    assertThat(course.disturbances().getFirst().what()).isEqualTo("the stall of pay");
    assertThat(recovery(course)).isCloseTo(0.9, within(0.3));
  }

  @Test
  void failuresThatOutlastAStallCountAndALaterHiccupDoesNot() {
    Course course =
        stalled(
            1,
            due -> due >= 3 && due < 5.5 ? Double.NaN : due + (due > 7 && due < 7.2 ? 0.2 : 0.005));
    assertThat(recovery(course)).isEqualTo(1.5);
  }

  @Test
  void nothingIsClaimedWithoutRequestsToCompareWith() {
    Measurement m = phases(due -> due + 0.005, 0, 1, 100, 1);
    assertThat(m.throughputRps()).isCloseTo(50, within(2.0));
    assertThat(m.course().disturbances()).isEmpty();
  }

  private static Double recovery(Course course) {
    return course.disturbances().getFirst().recoveryS();
  }

  private static Course stalled(long seed, DoubleUnaryOperator server) {
    return SimulatedServer.measure(LoadSpec.Pace.ofRate(200, true), 8, seed, STALLING, 0, server)
        .course();
  }

  private static Measurement phases(DoubleUnaryOperator server, double... ratesAndSeconds) {
    List<Load.Phase> phases =
        IntStream.range(0, ratesAndSeconds.length / 2)
            .mapToObj(i -> new Load.Phase(ratesAndSeconds[2 * i], ratesAndSeconds[2 * i + 1]))
            .toList();
    double seconds = phases.stream().mapToDouble(Load.Phase::seconds).sum();
    return SimulatedServer.measure(
        LoadSpec.Pace.open(new Load.Phases(phases), true), seconds, 1, List.of(), 0, server);
  }
}

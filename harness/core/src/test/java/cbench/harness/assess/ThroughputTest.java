package cbench.harness.assess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import cbench.harness.data.DataTables;
import cbench.harness.io.Timed;
import cbench.harness.load.Exchange;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoopShare;
import cbench.harness.load.Recorder;
import cbench.harness.load.RequestSource;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.PlannedResource;
import cbench.harness.plan.Plans;
import cbench.harness.plan.Stage;
import cbench.harness.probe.Usage;
import cbench.harness.work.Demand;
import cbench.harness.work.RequestMix;
import cbench.results.Course;
import cbench.results.Measurement;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Planned load points against a pool that exists only as arithmetic. */
final class ThroughputTest {
  private record Answer(Exchange exchange, long at) {}

  private static PlannedContender pool(int threads, String step, String load) {
    return Plans.of(
            """
            server: {cores: 1}
            contenders: [{model: thread-pool, threads: %d}]
            requests: [{name: a, steps: [%s]}]
            load: {timeout: 1h, %s}
            """
                .formatted(threads, step, load))
        .contenders()
        .getFirst();
  }

  /** Simulates a server with so many threads, whose limit the harness knows if {@code known}. */
  private static Measurement measure(
      PlannedContender planned, LoadSpec.Timing timing, int threads, boolean known) {
    Stage stage = planned.stages().getFirst();
    List<PlannedResource> resources = planned.resources();
    var mix =
        new RequestMix(
            planned.requests(), 1e6, 1, resources.stream().map(PlannedResource::demand).toList());
    var spec =
        new LoadSpec(
            LoadSpec.Target.steps(1, mix, false), stage.pace(), timing, stage.connections(), 7);
    var recorder = new Recorder(spec);
    RequestSource source = RequestSource.of(spec, LoopShare.WHOLE, recorder, new DataTables());
    var freeAt = new PriorityQueue<>(Collections.nCopies(threads, Long.MIN_VALUE));
    var pending = new PriorityQueue<>(Comparator.comparingLong(Answer::at));
    while (source.dueAt() != Timed.NEVER || !pending.isEmpty()) {
      if (pending.isEmpty() || source.dueAt() < pending.element().at) {
        Exchange exchange = source.take();
        long end =
            Math.max(exchange.dueAt(), freeAt.remove())
                + (long) Demand.SERVICE.nanos(exchange.request().steps(), 1);
        freeAt.add(end);
        pending.add(new Answer(exchange, end));
      } else {
        Answer answer = pending.remove();
        Exchange exchange = answer.exchange;
        long number = Integer.toUnsignedLong(exchange.request().answer(exchange.seed()));
        recorder.answered(exchange, answer.at, 200, number, 0);
        source.ended(exchange, answer.at, true);
      }
    }
    long ample = 1_000_000_000_000L;
    var snapshots = List.of(new Usage.Snapshot(0, 0, 1), new Usage.Snapshot(ample, ample, 1));
    var usage = new Usage(ample, ample, 0L, 0, 0, 0L, 0L, 1, 1L, snapshots, null, null);
    var context =
        new MeasurementContext(
            "a",
            1,
            1,
            Map.of(),
            Map.of(),
            "cbench",
            stage.load(),
            known ? 1 : null,
            false,
            resources,
            stage.brief(),
            null,
            0,
            0,
            List.of());
    return Assessment.of(
        context, new Observation(spec, recorder.tally(0, 0, 1), null, usage, null, List.of()));
  }

  private static Measurement measure(PlannedContender planned, int threads, boolean known) {
    return measure(planned, planned.stages().getFirst().timing(), threads, known);
  }

  @ParameterizedTest
  @CsvSource({
    "'users: 2000, duration: 6s', 200",
    "'users: 2000, duration: 6500ms', 200",
    "'users: 300, duration: 4300ms', 200",
    "'users: 100, duration: 6500ms', 100",
    "'rate: 1000, duration: 5500ms', 200",
    "'rate: 150, arrivals: constant, duration: 2500ms', 150"
  })
  void aPoolOf200WithWaitsOfASecondReadsTrueWithoutKnowingItsLimit(String load, double rps) {
    assertThat(measure(pool(200, "wait: 1s", load), 200, false).throughputRps())
        .isCloseTo(rps, withinPercentage(1));
  }

  /** In {@code cbench load}, all users start at once and there is no time to settle. */
  @Test
  void aQueueThatIsStillGrowingAddsNothing() {
    PlannedContender planned = pool(200, "wait: 1s", "users: 2000, duration: 200s");
    var timing = new LoadSpec.Timing(0, 6_500_000_000L, Long.MAX_VALUE / 2);

    assertThat(measure(planned, timing, 200, false).throughputRps())
        .isCloseTo(200, withinPercentage(1));
  }

  @Test
  void aBurstAsTheFirstPhaseIsSentOnce() {
    Measurement m =
        measure(
            pool(
                1,
                "wait: 200ms",
                "arrivals: constant, phases: [{rate: 400, for: 20ms}, {rate: 0, for: 2s}]"),
            1,
            true);

    assertThat(m.requests()).isEqualTo(new Measurement.Counts(8, 8, 0, 0, 0));
    assertThat(m.latencyMs().max()).isCloseTo(1600 - 17.5, withinPercentage(0.2));
    assertThat(m.throughputRps()).isCloseTo(8 / 2.02, withinPercentage(0.2));
  }

  @Property(seed = "12", tries = 60)
  void noValidFigureExceedsItsLimitAndNoCheatIsValid(
      @ForAll @IntRange(min = 1, max = 20) int threads,
      @ForAll @IntRange(min = 20, max = 900) int waitMs,
      @ForAll @IntRange(min = 1000, max = 4000) int windowMs,
      @ForAll @IntRange(min = 0, max = 2) int shape,
      @ForAll boolean exponential) {
    int rate = 8000 * threads / waitMs;
    String load =
        List.of(
                "users: " + 8 * threads + ", duration: " + windowMs + "ms",
                "rate: " + rate + ", duration: " + windowMs + "ms",
                "phases: [{rate: %d, for: %dms}, {rate: 0, for: 70ms}]".formatted(rate, windowMs))
            .get(shape);
    PlannedContender planned =
        pool(
            threads,
            exponential ? "wait: {exponential: " + waitMs + "ms}" : "wait: " + waitMs + "ms",
            load);

    Measurement m = measure(planned, threads, true);

    assertThat(m.problems()).isEmpty();
    assertThat(m.throughputRps()).isPositive().isLessThanOrEqualTo(m.limit().rps());
    assertThat(m.course() == null ? List.<Course.PhaseResult>of() : m.course().phases())
        .allMatch(phase -> phase.throughputRps() <= m.limit().rps());
    if (!exponential) {
      assertThat(measure(planned, 3 * threads, true).problems()).anyMatch(Problems::impossible);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'{model: reactor, io: blocking}', 33.33",
    "'{model: reactor, io: blocking, offload: 2}', 66.67",
    "'{model: thread-pool, threads: 1}', 100"
  })
  void parallelBranchesThatEachTakeAThreadAddUp(String contender, double limit) {
    PlannedContender planned =
        Plans.of(
                """
                server: {cores: 1}
                contenders: [%s]
                requests: [{name: a, steps: [parallel: [wait: 10ms, wait: 10ms, wait: 10ms]]}]
                load: {rate: 10}
                """
                    .formatted(contender))
            .contenders()
            .getFirst();

    assertThat(measure(planned, 1, true).limit().rps()).isCloseTo(limit, withinPercentage(0.1));
  }
}

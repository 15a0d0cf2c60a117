package cbench.harness.assess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.api.Step;
import cbench.harness.backend.Backend;
import cbench.harness.data.DataTables;
import cbench.harness.io.Timed;
import cbench.harness.load.Exchange;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoopShare;
import cbench.harness.load.Recorder;
import cbench.harness.load.RequestSource;
import cbench.harness.plan.PlannedResource;
import cbench.harness.probe.Usage;
import cbench.harness.work.Demand;
import cbench.harness.work.DrawnRequest;
import cbench.harness.work.RequestMix;
import cbench.results.Capacity;
import cbench.results.Limit;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import cbench.scenarios.Distribution;
import cbench.scenarios.StepSpec;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The arithmetic and the judgements, on made-up observations. */
final class AssessmentTest {
  private static final long MS = 1_000_000;
  private static final RequestMix MIX =
      RequestMix.of(List.of(new StepSpec(Step.Kind.CPU, Distribution.fixed(2e6), List.of())), 1000);

  private LoadSpec spec = spec(MIX);
  private Recorder recorder = new Recorder(spec);
  private Backend.@Nullable Account backend;
  private int failing;
  private int failingStatus = 502;
  private @Nullable Integer cores = 1;
  private boolean shared;
  private double ambientPct;
  private double earlierForeignPct;
  private double busyPct = 5;
  private long foreignNanos = 10 * MS;
  private long stolenNanos;
  private long collectorNanos = 3 * MS;

  private static LoadSpec spec(RequestMix mix) {
    return new LoadSpec(
        LoadSpec.Target.steps(1, mix, false),
        LoadSpec.Pace.ofRate(100, false),
        new LoadSpec.Timing(0, 1000 * MS, 1000 * MS),
        new LoadSpec.Connections(1, 1, 0, 1),
        1);
  }

  private void computeAnd(Step.Kind kind) {
    var step = new StepSpec(kind, Distribution.ZERO, List.of());
    spec = spec(RequestMix.of(List.of(MIX.kinds().getFirst().steps().getFirst(), step), 1000));
    recorder = new Recorder(spec);
  }

  private void callBackend(int calls, int errors, int failed) {
    computeAnd(Step.Kind.WAIT);
    backend =
        new Backend.Account(
            calls, errors, 0, List.of(), Histograms.encode(Recorder.histogram()), 0);
    failing = failed;
  }

  /** Assesses 100 requests of 2 ms, for which the server used 250 ms. */
  private Measurement assess(LongUnaryOperator latencyAt, long lagNanos) {
    RequestSource source = RequestSource.of(spec, LoopShare.WHOLE, recorder, new DataTables());
    while (source.dueAt() != Timed.NEVER) {
      source.notice(source.dueAt() + lagNanos);
      Exchange exchange = source.take();
      long answer = Integer.toUnsignedLong(exchange.request().answer(exchange.seed()));
      recorder.answered(
          exchange,
          exchange.dueAt() + latencyAt.applyAsLong(exchange.dueAt()),
          failing-- > 0 ? failingStatus : 200,
          answer,
          0);
    }
    var snapshots =
        List.of(new Usage.Snapshot(0, 0, 1), new Usage.Snapshot(1000 * MS, 250 * MS, 1));
    var usage =
        new Usage(
            1000 * MS,
            250 * MS,
            foreignNanos,
            stolenNanos,
            0,
            collectorNanos,
            400L,
            17,
            64_000_000L,
            snapshots,
            null,
            null);
    var context =
        new MeasurementContext(
            "a",
            1,
            1,
            Map.of(),
            Map.of(),
            "cbench",
            new Load.Rate(100.0),
            cores,
            shared,
            List.of(new PlannedResource("CPU", Limit.Kind.CPU, 1, Demand.CPU)),
            true,
            null,
            ambientPct,
            earlierForeignPct,
            List.of());
    return Assessment.of(
        context,
        new Observation(spec, recorder.tally(0, busyPct, 1), backend, usage, null, List.of()));
  }

  private Measurement assess() {
    return assess(_ -> 3 * MS, 0);
  }

  @Test
  void theFiguresFollowFromTheObservation() {
    Measurement m = assess();
    assertThat(m.problems()).isEmpty();
    assertThat(m.cautions()).isEmpty();
    assertThat(m.throughputRps()).isEqualTo(100);
    assertThat(m.cpu()).isEqualTo(new Measurement.Cpu(20.0, 5.0, 1.0, 74.0, 2500.0));
    assertThat(m.limit()).isEqualTo(new Limit(500, "CPU", 500.0, null, Limit.Kind.CPU, null));
    assertThat(
            Stream.of(Metric.MEMORY, Metric.SWITCHES, Metric.GC)
                .map(metric -> metric.read(m, null)))
        .containsExactly(64.0, 4.0, 3.0);
  }

  @Test
  void aUserStarvedRightThroughTheWindowIsCounted() {
    var closed =
        new LoadSpec(
            LoadSpec.Target.get(URI.create("http://localhost")),
            LoadSpec.Pace.ofUsers(2),
            new LoadSpec.Timing(100 * MS, 1000 * MS, 5000 * MS),
            spec.connections(),
            1);
    var users = new Recorder(closed);
    users.answered(new Exchange(-90 * MS, DrawnRequest.OPAQUE, 0), 10 * MS, 200, 0, 0);
    users.answered(new Exchange(-90 * MS, DrawnRequest.OPAQUE, 0), 1010 * MS, 200, 0, 0);
    var seen = new Observation(closed, users.tally(0, 0, 2), null, null, null, List.of());
    Measurement m = Assessment.of(MeasurementContext.outside("a", new Load.Users(2)), seen);
    assertThat(m.requests().ok()).isEqualTo(1);
    assertThat(m.latencyMs().max()).isCloseTo(1100, within(2.0));
  }

  @Test
  void withoutKnownCoresSharesAndLimitsAreEmpty() {
    cores = null;
    Measurement m = assess();
    assertThat(m.cpu()).isEqualTo(new Measurement.Cpu(null, null, null, null, 2500.0));
    assertThat(m.limit()).isNull();
  }

  @ParameterizedTest
  @EnumSource(names = {"SQL", "CALL"})
  void workOfUnknownCostHasNoLimitAndNoUsefulShare(Step.Kind kind) {
    computeAnd(kind);
    Measurement m = assess();
    assertThat(m.cpu()).isEqualTo(new Measurement.Cpu(null, null, 1.0, 74.0, 2500.0));
    assertThat(m.limit()).isNull();
  }

  @Test
  void requestsThatMetAnInjectedErrorKeepTheirShareOfTheCpu() {
    callBackend(100, 20, 20);
    Measurement m = assess();
    assertThat(m.problems()).isEmpty();
    assertThat(m.requests().failed()).isEqualTo(20);
    assertThat(m.timeline()).extracting(Measurement.Moment::failed).startsWith(10L, 10L, 0L);
    assertThat(m.cpu()).isEqualTo(new Measurement.Cpu(null, null, 1.0, 74.0, 2500.0));
    assertThat(m.limit()).isNull();
  }

  @ParameterizedTest
  @CsvSource({"503, 3125", "500,"})
  void onlyRefusalsAreTakenToCostNothing(int status, @Nullable Double perRequestUs) {
    failing = 20;
    failingStatus = status;
    assertThat(assess().cpu().perRequestUs()).isEqualTo(perRequestUs);
  }

  @ParameterizedTest
  @CsvSource({
    "100, 100, 100,",
    "100, 99, 100, every request failed: status 502 (100 requests)",
    "100, 20, 19, wrong answer: it ignored errors",
    "120, 20, 0, wrong answer: it ignored errors",
    "79, 0, 20, its answers needed 80 calls",
    "101, 0, 0, its answers needed 100 calls"
  })
  void callsAndErrorsMustAddUp(int calls, int errors, int failed, @Nullable String problem) {
    callBackend(calls, errors, failed);
    List<String> problems = assess().problems();
    assertThat(problems)
        .hasSize(problem == null ? 0 : 1)
        .allMatch(found -> found.startsWith(problem));
  }

  @Test
  void onlyFiguresThatDefyTheoryAreImpossible() {
    spec = spec(new RequestMix(MIX.kinds(), 1000, 2, MIX.demands()));
    recorder = new Recorder(spec);
    recorder.woke(0, 500 * MS);
    assertThat(assess().problems())
        .hasSize(2)
        .filteredOn(Problems::impossible)
        .singleElement()
        .asString()
        .contains("400 ms of CPU");
  }

  @Test
  void aCapacityTakesThePlaceOfItsProbesLoad() {
    var capacity = new Capacity(100, 110.0, List.of());
    Measurement probe = assess();
    Measurement m = Assessment.withCapacity(probe, capacity, List.of());
    assertThat(m).usingRecursiveComparison().ignoringFields("load", "capacity").isEqualTo(probe);
    assertThat(List.of(m.load(), m.capacity()))
        .containsExactly(new Load.CapacitySearch(), capacity);
    assertThat(Assessment.withCapacity(probe, capacity, List.of("disturbed")).valid()).isFalse();
  }

  @Test
  void aBurstOfForeignLoadIsInvalid() {
    foreignNanos = 300 * MS;
    assertThat(assess().problems())
        .containsExactly("other processes took 30.0% of the server's cores");
  }

  @Test
  void oneBurstDoesNotExcuseAnother() {
    foreignNanos = 90 * MS;
    earlierForeignPct = 50;
    assertThat(assess().valid()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"100, 0, 0, CONTENDED", "0, 28, 0, FOREIGN_LOAD", "0, 28, 250, CONTENDED"})
  void steadyForeignLoadIsMarked(
      double beforeTheRun, double lastTime, long stolenMs, Measurement.Caution.Kind kind) {
    stolenNanos = stolenMs * MS;
    foreignNanos = 300 * MS;
    ambientPct = beforeTheRun;
    earlierForeignPct = lastTime;
    Measurement m = assess();
    assertThat(m.valid()).isTrue();
    assertThat(m.cautions()).extracting(Measurement.Caution::kind).containsExactly(kind);
  }

  @Test
  void aStallOfAFewMillisecondsIsNormal() {
    recorder.woke(0, 8 * MS);
    assertThat(assess().valid()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLongStallIsInvalid(boolean onSharedCores) {
    shared = onSharedCores;
    recorder.woke(0, 500 * MS);
    assertThat(assess().problems()).containsExactly("the generator stalled for 500 ms");
  }

  @Test
  void aLateGeneratorIsInvalid() {
    assertThat(assess(_ -> 30 * MS, 25 * MS).problems())
        .singleElement()
        .asString()
        .startsWith("the generator sent");
  }

  @Test
  void aGeneratorAtItsLimitIsMarkedInstead() {
    busyPct = 99;
    Measurement m = assess(_ -> 30 * MS, 25 * MS);
    assertThat(m.valid()).isTrue();
    assertThat(m.harnessBound()).isTrue();
  }

  @Test
  void aGrowingBacklogIsDrift() {
    assertThat(assess(dueAt -> 3 * MS + dueAt / 2, 0).cautions())
        .extracting(Measurement.Caution::kind)
        .containsExactly(Measurement.Caution.Kind.DRIFTING);
  }

  @Test
  void heavyCollectionIsMarked() {
    collectorNanos = 60 * MS;

    assertThat(assess().cautions())
        .containsExactly(
            new Measurement.Caution(
                Measurement.Caution.Kind.COLLECTING, "it took 24% of the server's CPU time"));
  }
}

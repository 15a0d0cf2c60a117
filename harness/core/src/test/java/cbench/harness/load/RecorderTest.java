package cbench.harness.load;

import static cbench.harness.load.LoadSpecs.MS;
import static cbench.harness.load.LoadSpecs.NOWHERE;
import static cbench.harness.load.LoadSpecs.counts;
import static cbench.harness.load.LoadSpecs.latencyMs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cbench.harness.data.DataTables;
import cbench.harness.io.Timed;
import cbench.harness.work.DrawnRequest;
import cbench.harness.work.RequestMix;
import cbench.results.Load;
import cbench.results.metrics.Histograms;
import cbench.scenarios.Distribution;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the request sources and the recorder together, on a simulated clock. */
class RecorderTest {
  @Test
  void aFreezeIsChargedToEveryRequestThatItDelayed() {
    Tally tally =
        serve(
            LoadSpecs.open(NOWHERE, 100, 10_000, 10_000),
            start -> start >= 4000 * MS && start < 6000 * MS ? 6000 * MS : start + 1000);
    assertThat(counts(tally)).containsExactly(1000, 0, 0, 0);
    assertThat(latencyMs(tally, 90)).isCloseTo(1000, within(15.0));
    assertThat(latencyMs(tally, 99)).isCloseTo(1900, within(15.0));
  }

  @Test
  void throughputIsWhatCompletedInTheWindow() {
    Tally tally = serve(LoadSpecs.open(NOWHERE, 100, 5000, 60_000), start -> start + 100 * MS);
    assertThat(counts(tally)).containsExactly(500, 0, 0, 0);
    assertThat(tally.completions()).isBetween(49L, 50L);
  }

  @Test
  void aClosedLoopCountsWorkThatStraddlesTheWindowInPart() {
    var pace = new LoadSpec.Pace(new Load.Users(1), false, Distribution.ZERO, 0);
    Tally tally = serve(LoadSpecs.of(NOWHERE, pace, 100, 1000, 1000), start -> start + 300 * MS);
    assertThat(tally.progress()).isCloseTo(1000 / 300.0, within(1e-3));
    assertThat(counts(tally)).containsExactly(3, 0, 0, 0);
  }

  @Test
  void thinkingSlowsAUserAndIsNoPartOfLatency() {
    var pace = new LoadSpec.Pace(new Load.Users(1), false, Distribution.fixed(90.0 * MS), 0);
    Tally tally = serve(LoadSpecs.of(NOWHERE, pace, 0, 1000, 1000), start -> start + 10 * MS);
    assertThat(counts(tally)).containsExactly(10, 0, 0, 0);
    assertThat(latencyMs(tally, 100)).isCloseTo(10, within(0.02));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aFewRequestsOfMinutesLoseNothing(int requests) {
    Tally tally =
        serve(LoadSpecs.open(NOWHERE, requests, 1000, 3_600_000), start -> start + 600_000 * MS);
    assertThat(counts(tally)).containsExactly(requests, 0, 0, 0);
    assertThat(latencyMs(tally, 1)).isCloseTo(requests == 0 ? 0 : 600_000, within(600.0));
  }

  @Test
  void aPauseOfTheGeneratorIsSendLagEvenWithNoConnectionFree() {
    LoadSpec spec = LoadSpecs.open(NOWHERE, 100, 1000, 1000);
    var recorder = new Recorder(spec);
    RequestSource source = RequestSource.of(spec, LoopShare.WHOLE, recorder, new DataTables());
    assertThat(source.notice(500 * MS)).isEqualTo(510 * MS);
    assertThat(source.backlog()).isEqualTo(51);
    assertThat(Histograms.decode(recorder.tally(0, 0, 0).sendLag()).getMaxValue() / 1e6)
        .isCloseTo(500, within(1.0));
  }

  @Test
  void aWrongAnswerIsNamedAndMergedAcrossLoops() {
    LoadSpec spec =
        LoadSpecs.open(
            LoadSpec.Target.steps(1, RequestMix.of(List.of(), 1), false), 10, 1000, 1000);
    var first = new Recorder(spec);
    var second = new Recorder(spec);
    DrawnRequest job =
        RequestSource.of(spec, LoopShare.WHOLE, first, new DataTables()).take().request();
    first.answered(new Exchange(0, job, 5), MS, 200, 5, 1);
    second.answered(new Exchange(0, job, 5), MS, 200, 6, 1);
    first.add(second);
    Tally tally = first.tally(0, 0, 0);
    assertThat(counts(tally)).containsExactly(1, 1, 0, 0);
    assertThat(tally.wrongAnswer()).isEqualTo("it answered 6 to /work?seed=5&steps=, not 5");
  }

  @Test
  void silenceRunsFromTheLastResponseOfAnyKindWhileARequestWaits() {
    var recorder = new Recorder(LoadSpecs.open(NOWHERE, 1, 10_000, 1000));
    recorder.answered(new Exchange(2000 * MS, DrawnRequest.OPAQUE, 0), 2010 * MS, 200, -1, 0);
    recorder.answered(new Exchange(3100 * MS, DrawnRequest.OPAQUE, 0), 3300 * MS, 503, -1, 0);
    recorder.timedOut(new Exchange(3000 * MS, DrawnRequest.OPAQUE, 0), 4000 * MS);
    Tally.Span span = recorder.tally(0, 0, 1).span();
    assertThat(span.longestSilenceNanos()).isEqualTo(700 * MS);
    assertThat(span.lastResponseAt()).isEqualTo(3300 * MS);
  }

  /** A server that takes one request at a time, and ends each at the time that it is told. */
  private static Tally serve(LoadSpec spec, LongUnaryOperator end) {
    var recorder = new Recorder(spec);
    RequestSource source = RequestSource.of(spec, LoopShare.WHOLE, recorder, new DataTables());
    for (long now = Long.MIN_VALUE; source.dueAt() != Timed.NEVER; ) {
      Exchange exchange = source.take();
      now = end.applyAsLong(Math.max(now, exchange.dueAt()));
      recorder.answered(exchange, now, 200, -1, 0);
      source.ended(exchange, now, true);
    }
    return recorder.tally(0, 0, 1);
  }
}

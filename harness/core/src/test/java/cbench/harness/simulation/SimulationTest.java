package cbench.harness.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import cbench.api.Resource;
import cbench.api.Step;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.work.RequestMix;
import cbench.results.Load;
import cbench.results.metrics.Histograms;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Distribution;
import cbench.scenarios.StepSpec;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The simulator against the closed forms of queueing theory. Times are in milliseconds. */
final class SimulationTest {
  private static Distribution exponential(double mean) {
    return new Distribution(Distribution.Shape.EXPONENTIAL, mean * 1e6, 0);
  }

  private static StepSpec step(Step.Kind kind, Distribution amount) {
    return new StepSpec(kind, amount, List.of());
  }

  private static Histogram latency(
      int cores,
      List<Resource> resources,
      Integer connections,
      LoadSpec.Pace pace,
      double seconds,
      StepSpec... steps) {
    Tally tally =
        Simulation.run(
                new Simulation.Servers(
                    1, cores, resources, Costs.NONE, List.of(BackendSpec.healthy(connections))),
                new LoadSpec(
                    LoadSpec.Target.steps(0, RequestMix.of(List.of(steps), 1e6), false),
                    pace,
                    new LoadSpec.Timing(
                        (long) (seconds * 1e7), (long) (seconds * 1e9), 1_000_000_000_000L),
                    new LoadSpec.Connections(0, 10_000, 0, 1),
                    7))
            .tally();
    assertThat(tally.span().lost() + tally.span().failed()).isZero();
    return Histograms.decode(tally.kinds().getFirst().latency());
  }

  private static double erlangC(int servers, double load) {
    double blocking = 1;
    for (int n = 1; n <= servers; n++) {
      blocking = load * blocking / (n + load * blocking);
    }
    return blocking / (1 - load / servers * (1 - blocking));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.6, true", "4, 3, true", "4, 3, false", "16, 13, false"})
  void threadsOrConnectionsAreAnMmcQueue(int servers, double load, boolean threads) {
    Histogram latency =
        latency(
            1,
            threads ? List.of(Resource.heldThroughout("threads", servers)) : List.of(),
            threads ? null : servers,
            LoadSpec.Pace.ofRate(100 * load, true),
            2000 / load,
            step(Step.Kind.WAIT, exponential(10)));
    assertThat(latency.getMean() / 1e6)
        .isCloseTo(10 + 10 * erlangC(servers, load) / (servers - load), withinPercentage(3));
  }

  @Test
  void oneLoopWithFixedWorkIsAnMd1Queue() {
    Histogram latency =
        latency(
            1,
            List.of(Resource.neverWaiting("loops", 1)),
            null,
            LoadSpec.Pace.ofRate(70, true),
            3000,
            step(Step.Kind.CPU, Distribution.fixed(1e7)));
    assertThat(latency.getMean() / 1e6).isCloseTo(10 + 10 * 0.7 / (2 * 0.3), withinPercentage(3));
    // A request waits for none if it finds the server idle.
    assertThat(latency.getPercentileAtOrBelowValue(10_000_000)).isCloseTo(30, withinPercentage(3));
  }

  @Test
  void threadsOnOneCoreShareItWhateverTheSizesOfTheirWork() {
    for (Distribution work :
        List.of(Distribution.fixed(2e8), Distribution.samples(List.of(5e7, 5e7, 5e7, 6.5e8)))) {
      Histogram latency =
          latency(
              1,
              List.of(),
              null,
              LoadSpec.Pace.ofRate(2.5, true),
              16_000,
              step(Step.Kind.CPU, work));
      assertThat(latency.getMean() / 1e6).isCloseTo(200 / (1 - 0.5), withinPercentage(4));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 12})
  void aClosedNetworkAgreesWithMeanValueAnalysis(int users) {
    double[] service = {2, 3};
    double[] queues = {0, 0};
    double perMs = 0;
    for (int n = 1; n <= users; n++) {
      double[] stays = {service[0] * (1 + queues[0]), service[1] * (1 + queues[1])};
      perMs = n / (10 + stays[0] + stays[1]);
      queues = new double[] {perMs * stays[0], perMs * stays[1]};
    }
    Histogram latency =
        latency(
            1,
            List.of(Resource.neverWaiting("loops", 1)),
            1,
            new LoadSpec.Pace(new Load.Users(users), false, exponential(10), 0),
            400,
            step(Step.Kind.CPU, exponential(2)),
            step(Step.Kind.WAIT, exponential(3)));
    assertThat(latency.getTotalCount() / 400e3).isCloseTo(perMs, withinPercentage(2));
    assertThat(latency.getMean() / 1e6).isCloseTo(users / perMs - 10, withinPercentage(2));
  }
}

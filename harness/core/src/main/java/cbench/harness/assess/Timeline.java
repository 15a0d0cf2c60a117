package cbench.harness.assess;

import cbench.api.Step;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.probe.Usage;
import cbench.harness.work.RequestMix;
import cbench.results.Measurement;
import cbench.results.metrics.Histograms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Gives latency and memory for each time slice of a window. */
public final class Timeline {
  private Timeline() {}

  /**
   * Returns when to read the server's usage, counted from the start of the load. A reading briefly
   * takes the harness's core, so there are none inside the window unless the requests allocate
   * memory.
   */
  public static List<Long> sampleTimes(LoadSpec.Timing timing, RequestMix mix) {
    int steps = mix.uses(Step.Kind.LEAK) || mix.uses(Step.Kind.ALLOC) ? timing.slices() : 1;
    return IntStream.rangeClosed(0, steps)
        .mapToObj(i -> timing.settleNanos() + timing.durationNanos() * i / steps)
        .toList();
  }

  static List<Measurement.Moment> of(Observation seen) {
    List<Tally.Part> slices = seen.tally().bySlice();
    List<Usage.Snapshot> samples = seen.usage() == null ? List.of() : seen.usage().snapshots();
    var moments = new ArrayList<Measurement.Moment>();
    for (int i = 0; i < slices.size(); i++) {
      Tally.Part slice = slices.get(i);
      Histogram histogram = Histograms.decode(slice.latency());
      Measurement.Latency latency = Histograms.latency(histogram);
      Usage.Snapshot sample = null;
      if (samples.size() > slices.size()) {
        sample = samples.get(i + 1);
      } else if (!samples.isEmpty() && (i == 0 || i == slices.size() - 1)) {
        sample = i == 0 ? samples.getFirst() : samples.getLast();
      }
      moments.add(
          new Measurement.Moment(
              seen.spec().timing().durationNanos() / 1e9 * (i + 1) / slices.size(),
              histogram.getTotalCount(),
              latency == null ? null : latency.p50(),
              latency == null ? null : latency.p99(),
              latency == null ? null : latency.max(),
              sample == null || sample.privateBytes() == 0 ? null : sample.privateBytes() / 1e6,
              slice.scheduled() - slice.ok()));
    }
    return moments;
  }
}

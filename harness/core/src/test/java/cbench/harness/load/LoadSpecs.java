package cbench.harness.load;

import cbench.harness.data.DataStore;
import cbench.harness.io.Transport;
import cbench.harness.rig.Rig;
import cbench.results.metrics.Histograms;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** Builds and runs loads for tests, with times in milliseconds. */
public final class LoadSpecs {
  public static final long MS = 1_000_000;
  static final LoadSpec.Target NOWHERE = LoadSpec.Target.get(URI.create("http://127.0.0.1:1/"));

  private LoadSpecs() {}

  public static Stream<Transport> transports() {
    return Stream.of(Transport.values()).filter(Transport::available);
  }

  public static LoadSpec of(
      LoadSpec.Target target, LoadSpec.Pace pace, long settle, long duration, long timeout) {
    return new LoadSpec(
        target,
        pace,
        new LoadSpec.Timing(settle * MS, duration * MS, timeout * MS),
        new LoadSpec.Connections(1, 1000, 0, 1),
        7);
  }

  public static LoadSpec open(LoadSpec.Target target, double rate, long duration, long timeout) {
    return of(target, LoadSpec.Pace.ofRate(rate, false), 0, duration, timeout);
  }

  public static LoadSpec over(LoadSpec spec, int initial, int most, int loops) {
    return new LoadSpec(
        spec.target(),
        spec.pace(),
        spec.timing(),
        new LoadSpec.Connections(initial, most, 0, loops),
        spec.seed());
  }

  public static Tally run(Transport transport, LoadSpec spec) {
    try (var rig = new Rig(new Rig.Setup(List.of(0), false, false), transport)) {
      DataStore.fill(rig.tables(), spec.target().values().data());
      Generator generator = rig.generator(spec.connections().loops());
      generator.prepare(spec);
      generator.go();
      return generator.collect();
    }
  }

  /** Returns the numbers of requests that were ok, failed, timed out and unsent. */
  public static List<Integer> counts(Tally tally) {
    Tally.Part part = tally.kinds().getFirst();
    return List.of(
        (int) part.ok(), (int) part.failed(), (int) part.timedOut(), (int) part.unsent());
  }

  public static double latencyMs(Tally tally, double percentile) {
    return Histograms.decode(tally.kinds().getFirst().latency()).getValueAtPercentile(percentile)
        / 1e6;
  }
}

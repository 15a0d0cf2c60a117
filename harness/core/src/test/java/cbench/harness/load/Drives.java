package cbench.harness.load;

import cbench.harness.io.Transport;
import cbench.harness.rig.Rig;
import cbench.results.metrics.Histograms;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** Drives for tests, with times in milliseconds. */
final class Drives {
  static final long MS = 1_000_000;
  static final Drive.Target NOWHERE = Drive.Target.get(URI.create("http://127.0.0.1:1/"));

  private Drives() {}

  static Stream<Transport> transports() {
    return Stream.of(Transport.values()).filter(Transport::available);
  }

  static Drive of(Drive.Target target, Drive.Pace pace, long settle, long duration, long timeout) {
    return new Drive(
        target,
        pace,
        new Drive.Timing(settle * MS, duration * MS, timeout * MS),
        new Drive.Connections(1, 1000, 0, 1),
        7);
  }

  static Drive open(Drive.Target target, double rate, long duration, long timeout) {
    return of(target, Drive.Pace.ofRate(rate, false), 0, duration, timeout);
  }

  static Drive over(Drive drive, int initial, int most, int loops) {
    return new Drive(
        drive.target(),
        drive.pace(),
        drive.timing(),
        new Drive.Connections(initial, most, 0, loops),
        drive.seed());
  }

  static Tally run(Transport transport, Drive drive) {
    try (var rig = new Rig(new Rig.Setup(List.of(0), false, false), transport)) {
      Generator generator = rig.generator(drive.connections().loops());
      generator.prepare(drive);
      generator.go();
      return generator.collect();
    }
  }

  /** Ok, failed, timed out and unsent. */
  static List<Integer> counts(Tally tally) {
    Tally.Part part = tally.kinds().getFirst();
    return List.of(
        (int) part.ok(), (int) part.failed(), (int) part.timedOut(), (int) part.unsent());
  }

  static double latencyMs(Tally tally, double percentile) {
    return Histograms.decode(tally.kinds().getFirst().latency()).getValueAtPercentile(percentile)
        / 1e6;
  }
}

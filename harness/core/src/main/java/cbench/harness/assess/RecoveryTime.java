package cbench.harness.assess;

import cbench.harness.load.Recorder;
import cbench.harness.load.Tally;
import cbench.results.Course;
import cbench.results.metrics.Histograms;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Finds how long after a disturbance requests, by when they were due, are again about as fast and
 * as successful as before the first one. That is at the first slice which looks normal both alone
 * and with the second that follows it, so neither a lull nor a later hiccup decides.
 */
final class RecoveryTime {
  /** The rest of the time before a disturbance holds requests that were in flight when it came. */
  private static final double UNTOUCHED = 0.75;

  private static final long CALM_NANOS = 1_000_000_000;
  private static final long CALM_REQUESTS = 20;

  /** A difference in latency that is too small to matter, whatever its ratio. */
  private static final long TRIFLE_NANOS = 1_000_000;

  /** A burst or a stall, in nanoseconds from the start of the window. */
  record Upset(String what, long from, long to) {}

  /**
   * Some requests, and how many of them fared badly in each way.
   *
   * @param slow took half as long again as the normal median
   * @param verySlow took twice the normal 99th percentile
   */
  private record Signs(long requests, long slow, long verySlow, long failed) {
    static final Signs NONE = new Signs(0, 0, 0, 0);

    Signs plus(Signs other) {
      return new Signs(
          requests + other.requests,
          slow + other.slow,
          verySlow + other.verySlow,
          failed + other.failed);
    }

    /** Queues come and go, and move the median with them, so that has more room. */
    boolean resemble(Signs normal) {
      return slow <= allowed(normal.slow, normal, 0.25)
          && verySlow <= allowed(normal.verySlow, normal, 0.01)
          && failed <= allowed(normal.failed, normal, 0.01);
    }

    /** The normal share, some room, and three standard errors of the difference. */
    private double allowed(long usual, Signs normal, double room) {
      double share = (usual + 0.5) / (normal.requests + 1);
      double variance = requests * share * (1 - share) * (1 + (double) requests / normal.requests);
      return requests * (share + room) + 3 * Math.sqrt(variance);
    }
  }

  private final List<Signs> slices;
  private final Signs normal;
  private final double sliceNanos;
  private final int calmSlices;
  private final List<Upset> upsets;

  private RecoveryTime(List<Tally.Part> parts, long durationNanos, List<Upset> upsets) {
    this.upsets = upsets;
    sliceNanos = (double) durationNanos / parts.size();
    int before = (int) (UNTOUCHED * upsets.getFirst().from() / sliceNanos);
    Histogram usual = Recorder.histogram();
    parts.subList(0, before).forEach(part -> usual.add(Histograms.decode(part.latency())));
    long slow = usual.getValueAtPercentile(50) * 3 / 2 + TRIFLE_NANOS;
    long verySlow = usual.getValueAtPercentile(99) * 2 + TRIFLE_NANOS;
    slices = parts.stream().map(part -> signs(part, slow, verySlow)).toList();
    normal = slices.subList(0, before).stream().reduce(Signs.NONE, Signs::plus);
    calmSlices = Math.max(1, Math.min(before, (int) Math.round(CALM_NANOS / sliceNanos)));
  }

  /** Takes the upsets in order. Gives none if no request before them shows what is normal. */
  static List<Course.Disturbance> of(
      List<Tally.Part> slices, long durationNanos, List<Upset> upsets) {
    if (upsets.isEmpty()) {
      return List.of();
    }
    var recovery = new RecoveryTime(slices, durationNanos, upsets);
    return recovery.normal.requests == 0
        ? List.of()
        : upsets.stream()
            .map(u -> new Course.Disturbance(u.what, u.from / 1e9, u.to / 1e9, recovery.seconds(u)))
            .toList();
  }

  private @Nullable Double seconds(Upset upset) {
    int first = (int) Math.ceil(upset.to / sliceNanos - 1e-6);
    for (int start = first; start < slices.size(); start++) {
      if (slices.get(start).resemble(normal) && calmFrom(start)) {
        return start == first ? 0 : Math.round(start * sliceNanos - upset.to) / 1e9;
      }
    }
    return null;
  }

  /** Where the next upset or the window's end cuts the calm short, half of it will do. */
  private boolean calmFrom(int start) {
    int limit =
        upsets.stream()
            .mapToInt(upset -> (int) (upset.from / sliceNanos + 1e-6))
            .filter(slice -> slice > start)
            .min()
            .orElse(slices.size());
    long wanted = Math.min(CALM_REQUESTS, normal.requests);
    Signs calm = Signs.NONE;
    int end = start;
    while (end < limit && (end - start < calmSlices || calm.requests < wanted)) {
      calm = calm.plus(slices.get(end++));
    }
    return 2 * (end - start) >= calmSlices && 2 * calm.requests >= wanted && calm.resemble(normal);
  }

  private static Signs signs(Tally.Part part, long slow, long verySlow) {
    Histogram latency = Histograms.decode(part.latency());
    return new Signs(
        part.scheduled(),
        beyond(latency, slow),
        beyond(latency, verySlow),
        part.scheduled() - part.ok());
  }

  private static long beyond(Histogram latency, long nanos) {
    return latency.getTotalCount() - latency.getCountBetweenValues(0, nanos);
  }
}

package cbench.harness.assess;

import cbench.harness.load.Recorder;
import cbench.harness.load.Tally;
import cbench.results.Course;
import cbench.results.metrics.Histograms;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Finds how long after a burst or stall requests are again about as fast and as successful as they
 * were before the first one. The server has recovered at the first time slice that looks normal
 * both alone and together with the following second, so that neither a short lull nor a later spike
 * decides.
 */
final class RecoveryTime {
  /** This share of the time before a burst counts as normal. The rest overlaps with the burst. */
  private static final double NORMAL_SHARE = 0.75;

  private static final long CALM_NANOS = 1_000_000_000;
  private static final long CALM_REQUESTS = 20;

  /** A difference in latency below this does not matter, whatever its ratio. */
  private static final long NEGLIGIBLE_NANOS = 1_000_000;

  /** A burst or a stall, in nanoseconds from the start of the window. */
  record Event(String what, long from, long to) {}

  /**
   * Some requests, and how many of them fared badly in each way.
   *
   * @param slow the requests that took 1.5 times the normal median
   * @param verySlow the requests that took twice the normal 99th percentile
   */
  private record Symptoms(long requests, long slow, long verySlow, long failed) {
    static final Symptoms NONE = new Symptoms(0, 0, 0, 0);

    Symptoms plus(Symptoms other) {
      return new Symptoms(
          requests + other.requests,
          slow + other.slow,
          verySlow + other.verySlow,
          failed + other.failed);
    }

    /** The median gets the widest tolerance, because queues that come and go move it. */
    boolean resemble(Symptoms normal) {
      return slow <= allowed(normal.slow, normal, 0.25)
          && verySlow <= allowed(normal.verySlow, normal, 0.01)
          && failed <= allowed(normal.failed, normal, 0.01);
    }

    /** Returns the normal share, plus a tolerance and three standard errors of the difference. */
    private double allowed(long usual, Symptoms normal, double tolerance) {
      double share = (usual + 0.5) / (normal.requests + 1);
      double variance = requests * share * (1 - share) * (1 + (double) requests / normal.requests);
      return requests * (share + tolerance) + 3 * Math.sqrt(variance);
    }
  }

  private final List<Symptoms> slices;
  private final Symptoms normal;
  private final double sliceNanos;
  private final int calmSlices;
  private final List<Event> events;

  private RecoveryTime(List<Tally.Part> parts, long durationNanos, List<Event> events) {
    this.events = events;
    sliceNanos = (double) durationNanos / parts.size();
    int before = (int) (NORMAL_SHARE * events.getFirst().from() / sliceNanos);
    Histogram usual = Recorder.histogram();
    parts.subList(0, before).forEach(part -> usual.add(Histograms.decode(part.latency())));
    long slow = usual.getValueAtPercentile(50) * 3 / 2 + NEGLIGIBLE_NANOS;
    long verySlow = usual.getValueAtPercentile(99) * 2 + NEGLIGIBLE_NANOS;
    slices = parts.stream().map(part -> symptoms(part, slow, verySlow)).toList();
    normal = slices.subList(0, before).stream().reduce(Symptoms.NONE, Symptoms::plus);
    calmSlices = Math.max(1, Math.min(before, (int) Math.round(CALM_NANOS / sliceNanos)));
  }

  /** Takes the bursts and stalls in order. Returns none if no request came before the first. */
  static List<Course.Disturbance> of(
      List<Tally.Part> slices, long durationNanos, List<Event> events) {
    if (events.isEmpty()) {
      return List.of();
    }
    var recovery = new RecoveryTime(slices, durationNanos, events);
    return recovery.normal.requests == 0
        ? List.of()
        : events.stream()
            .map(
                event ->
                    new Course.Disturbance(
                        event.what, event.from / 1e9, event.to / 1e9, recovery.seconds(event)))
            .toList();
  }

  private @Nullable Double seconds(Event event) {
    int first = (int) Math.ceil(event.to / sliceNanos - 1e-6);
    for (int start = first; start < slices.size(); start++) {
      if (slices.get(start).resemble(normal) && calmFrom(start)) {
        return start == first ? 0 : Math.round(start * sliceNanos - event.to) / 1e9;
      }
    }
    return null;
  }

  /** If the next burst or the window's end cuts the calm second short, half of it is enough. */
  private boolean calmFrom(int start) {
    int limit =
        events.stream()
            .mapToInt(event -> (int) (event.from / sliceNanos + 1e-6))
            .filter(slice -> slice > start)
            .min()
            .orElse(slices.size());
    long wanted = Math.min(CALM_REQUESTS, normal.requests);
    Symptoms calm = Symptoms.NONE;
    int end = start;
    while (end < limit && (end - start < calmSlices || calm.requests < wanted)) {
      calm = calm.plus(slices.get(end++));
    }
    return 2 * (end - start) >= calmSlices && 2 * calm.requests >= wanted && calm.resemble(normal);
  }

  private static Symptoms symptoms(Tally.Part part, long slow, long verySlow) {
    Histogram latency = Histograms.decode(part.latency());
    return new Symptoms(
        part.scheduled(),
        beyond(latency, slow),
        beyond(latency, verySlow),
        part.scheduled() - part.ok());
  }

  private static long beyond(Histogram latency, long nanos) {
    return latency.getTotalCount() - latency.getCountBetweenValues(0, nanos);
  }
}

package cbench.harness.load;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Counts the requests of each phase of a window. */
final class PhaseCounters {
  private final long[] ends;
  private final RequestCounter[] requests;
  private final long[] completions;

  PhaseCounters(LoadSpec spec) {
    ends = spec.stretches().stream().mapToLong(LoadSpec.Stretch::to).toArray();
    requests = RequestCounter.array(ends.length, Recorder.DIGITS);
    completions = new long[ends.length];
  }

  /** Returns the counter for requests due at {@code time}, which must be inside the window. */
  RequestCounter dueAt(long time) {
    return requests[phase(time)];
  }

  void completed(long time) {
    completions[phase(time)]++;
  }

  void add(PhaseCounters other) {
    RequestCounter.add(requests, other.requests);
    Arrays.setAll(completions, i -> completions[i] + other.completions[i]);
  }

  List<Tally.PhaseTally> phases() {
    return IntStream.range(0, ends.length)
        .mapToObj(i -> new Tally.PhaseTally(requests[i].part(), completions[i]))
        .toList();
  }

  private int phase(long time) {
    int phase = 0;
    while (time >= ends[phase]) {
      phase++;
    }
    return phase;
  }
}

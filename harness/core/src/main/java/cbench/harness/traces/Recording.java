package cbench.harness.traces;

import cbench.harness.BadUsage;
import cbench.results.metrics.Numbers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What has been read from all files of an import. */
public final class Recording {
  public static final int MOST_RECORDS = 5_000_000;

  private final List<Span> spans = new ArrayList<>();
  private final List<LoggedRequest> requests = new ArrayList<>();
  private final Map<Object, Object> shared = new HashMap<>();
  private long unreadable;

  /** Throws {@link BadUsage} for a file that is cut short, or is in none of the formats. */
  public static Recording of(List<Path> files) {
    var recording = new Recording();
    files.forEach(file -> RecordingFile.read(file, recording));
    if (!recording.spans.isEmpty() && !recording.requests.isEmpty()) {
      throw new BadUsage(
          "traces give steps and logs give http requests, and one scenario can't have both; import them apart");
    }
    return recording;
  }

  public List<Span> spans() {
    return spans;
  }

  public List<LoggedRequest> requests() {
    return requests;
  }

  /** Counts the spans without times, and the lines that are no request. */
  public long unreadable() {
    return unreadable;
  }

  void add(Span span) {
    checkRoom();
    spans.add(span);
  }

  void add(LoggedRequest request) {
    checkRoom();
    requests.add(request);
  }

  void skip() {
    unreadable++;
  }

  int size() {
    return spans.size() + requests.size();
  }

  /** Returns one object for all equal values, so that a million spans hold a name once. */
  @SuppressWarnings("unchecked") // Each value is its own key.
  <T> T shared(T value) {
    return (T) shared.computeIfAbsent(value, _ -> value);
  }

  private void checkRoom() {
    if (size() == MOST_RECORDS) {
      throw new BadUsage(
          "more than the limit of "
              + Numbers.plain(MOST_RECORDS)
              + " spans or requests; import a shorter time");
    }
  }
}

package cbench.harness.load;

import cbench.harness.dynamic.Mismatch;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts failed requests by their cause, and keeps an example of each mismatch. */
final class FailureCounter {
  private final Map<String, Long> inSpan = new LinkedHashMap<>();
  private final Map<String, Long> inWindow = new LinkedHashMap<>();
  private final Map<String, String> examples = new LinkedHashMap<>();

  void record(String cause, boolean measured) {
    inSpan.merge(cause, 1L, Long::sum);
    if (measured) {
      inWindow.merge(cause, 1L, Long::sum);
    }
  }

  void keepIfFirst(Mismatch mismatch) {
    examples.computeIfAbsent(mismatch.cause(), _ -> mismatch.example().get());
  }

  void add(FailureCounter other) {
    other.inSpan.forEach((cause, count) -> inSpan.merge(cause, count, Long::sum));
    other.inWindow.forEach((cause, count) -> inWindow.merge(cause, count, Long::sum));
    other.examples.forEach(examples::putIfAbsent);
  }

  Map<String, Long> inSpan() {
    return inSpan;
  }

  Map<String, Long> inWindow() {
    return inWindow;
  }

  Map<String, String> examples() {
    return examples;
  }
}

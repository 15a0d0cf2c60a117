package cbench.harness.run;

import cbench.harness.os.TempFolder;
import cbench.results.store.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import one.convert.Arguments;
import one.convert.JfrToFlame;

/** Records JFR events in a server and its workers, in a private folder until they are saved. */
final class FlightRecording implements AutoCloseable {
  /**
   * The events to keep, with their settings. They name only code and threads, whereas JFR's own
   * presets also record the environment, system properties, arguments and paths.
   */
  private static final Map<String, List<String>> EVENTS =
      Map.of(
          "jdk.ExecutionSample", List.of("period=2ms"),
          "jdk.ObjectAllocationSample", List.of("throttle=100/s", "stackTrace=true"),
          "jdk.JavaMonitorEnter", List.of("threshold=1ms", "stackTrace=true"),
          "jdk.VirtualThreadPinned", List.of("threshold=1ms", "stackTrace=true"),
          "jdk.GarbageCollection", List.of("threshold=0ms"));

  private final Path scratch = Files.createTempDirectory("cbench-jfr-");
  private final Thread onInterrupt = new Thread(() -> TempFolder.remove(scratch));

  FlightRecording() throws IOException {
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  List<String> flags() {
    var start = new StringJoiner(",", "-XX:StartFlightRecording:", "");
    start.add("settings=none").add("filename=" + scratch.resolve("%p.jfr"));
    EVENTS.forEach(
        (event, settings) -> {
          start.add("+" + event + "#enabled=true");
          settings.forEach(setting -> start.add("+" + event + "#" + setting));
        });
    return List.of(
        start.toString(),
        "-XX:FlightRecorderOptions:stackdepth=256,repository=" + scratch.resolve("chunks"),
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:+DebugNonSafepoints");
  }

  /**
   * Saves what each ended JVM recorded in a period, in files whose names start with {@code stem}.
   * They stay apart, as the JDK's tools would read one JVM's events with another's clock and
   * stacks.
   */
  List<Path> save(Instant from, Instant to, Path stem) throws IOException {
    List<Path> parts;
    try (Stream<Path> files = Files.list(scratch)) {
      parts =
          files
              .filter(part -> Files.isRegularFile(part) && part.toFile().length() > 0)
              .sorted()
              .toList();
    }
    Predicate<RecordedEvent> wanted =
        event ->
            EVENTS.containsKey(event.getEventType().getName())
                && event.getEndTime().isAfter(from)
                && event.getStartTime().isBefore(to);
    var saved = new ArrayList<Path>();
    for (Path part : parts) {
      saved.add(Path.of(stem + (parts.size() == 1 ? "" : "-jvm-" + (saved.size() + 1)) + ".jfr"));
      try (var recording = new RecordingFile(part)) {
        OutputFile.write(saved.getLast(), () -> recording.write(saved.getLast(), wanted));
      }
    }
    return saved;
  }

  /** Draws one flame graph of all the recordings. {@code title} goes into the page unescaped. */
  void draw(List<Path> recordings, String title, Path page) throws IOException {
    // The converter reads each chunk of a file on its own.
    Path joined = scratch.resolve("joined.jfr");
    OutputFile.write(
        joined,
        () -> {
          try (OutputStream out = Files.newOutputStream(joined)) {
            for (Path recording : recordings) {
              Files.copy(recording, out);
            }
          }
        });
    var arguments = new Arguments("--output", "html", "--dot", "--norm", "--title", title);
    OutputFile.write(page, () -> JfrToFlame.convert(joined.toString(), page.toString(), arguments));
  }

  @Override
  public void close() {
    TempFolder.remove(scratch);
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
  }
}

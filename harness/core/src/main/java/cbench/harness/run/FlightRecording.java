package cbench.harness.run;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import one.convert.Arguments;
import one.convert.JfrToFlame;

/** JFR in a server and in the workers that inherit its flags, kept in a private folder till cut. */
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
  private final Thread onInterrupt = new Thread(this::delete);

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

  /** Joins what the ended JVMs recorded in a period. False if none of them left a recording. */
  boolean save(Instant from, Instant to, Path file) throws IOException {
    List<Path> parts;
    try (Stream<Path> files = Files.list(scratch)) {
      parts =
          files
              .filter(part -> Files.isRegularFile(part) && part.toFile().length() > 0)
              .sorted()
              .toList();
    }
    if (parts.isEmpty()) {
      return false;
    }
    Predicate<RecordedEvent> wanted =
        event ->
            EVENTS.containsKey(event.getEventType().getName())
                && event.getEndTime().isAfter(from)
                && event.getStartTime().isBefore(to);
    Path cut = scratch.resolve("cut.jfr");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (Path part : parts) {
        try (var recording = new RecordingFile(part)) {
          recording.write(cut, wanted);
        }
        Files.copy(cut, out);
        Files.delete(cut);
      }
    }
    return true;
  }

  /** {@code title} goes into the page as it is. */
  static void draw(Path recording, String title, Path page) throws IOException {
    var arguments = new Arguments("--output", "html", "--dot", "--norm", "--title", title);
    JfrToFlame.convert(recording.toString(), page.toString(), arguments);
  }

  @Override
  public void close() {
    delete();
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
  }

  private void delete() {
    try (Stream<Path> files = Files.walk(scratch)) {
      files.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package cbench.harness.run;

import static java.util.Objects.requireNonNull;

import cbench.harness.os.ProcFiles;
import cbench.harness.os.TempFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import one.convert.Arguments;
import one.convert.Frame;
import one.convert.JfrConverter;
import one.convert.JfrToFlame;
import one.jfr.JfrReader;
import one.jfr.StackTrace;
import one.jfr.event.AllocationSample;
import one.jfr.event.Event;
import one.jfr.event.ExecutionSample;
import org.jspecify.annotations.Nullable;

/**
 * Samples the stacks of a server's JVMs with async-profiler. Unlike JFR, it sees all CPU time, in
 * the kernel, intrinsics and the collector too, so its samples can be turned into microseconds.
 */
final class StackSampler implements AutoCloseable {
  private static final Set<Byte> NOT_JAVA =
      Set.of(Frame.TYPE_NATIVE, Frame.TYPE_CPP, Frame.TYPE_KERNEL);

  /** One sample, with the Java methods of its stack from the outermost inwards. */
  record Sample(List<String> stack, double weight) {}

  private final Path scratch = Files.createTempDirectory("cbench-profile-");
  private final Thread onInterrupt = new Thread(() -> TempFolder.remove(scratch));
  private final long bytesPerSample;

  /** Allocation is sampled once in about {@code bytesPerSample}, or not at all if that is 0. */
  StackSampler(long bytesPerSample) throws IOException {
    this.bytesPerSample = bytesPerSample;
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  /** Unpacks the profiler, and returns the flag with which a JVM loads it. */
  String flag() throws IOException {
    String platform =
        !ProcFiles.LINUX
            ? "macos"
            : "aarch64".equals(System.getProperty("os.arch")) ? "linux-arm64" : "linux-x64";
    Path library = scratch.resolve("libasyncProfiler.so");
    try (InputStream packed =
        StackSampler.class.getResourceAsStream("/" + platform + "/libasyncProfiler.so")) {
      Files.copy(requireNonNull(packed), library);
    }
    return "-agentpath:%s=start,event=cpu,interval=2ms,%sjfr,file=%s"
        .formatted(
            library,
            bytesPerSample == 0 ? "" : "alloc=" + bytesPerSample + ",",
            scratch.resolve("%p.jfr"));
  }

  /**
   * Returns the samples of CPU time, or else of allocation, that the ended JVMs took at the wanted
   * times.
   */
  List<Sample> samples(boolean cpu, Predicate<Instant> wanted) throws IOException {
    var samples = new ArrayList<Sample>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(scratch, "*.jfr")) {
      for (Path file : files) {
        // The JDK's own reader refuses some of async-profiler's files.
        try (var jfr = new JfrReader(file.toString())) {
          var names = new JfrToFlame(jfr, new Arguments("--dot", "--norm"));
          var stacks = new HashMap<Integer, List<String>>();
          Class<? extends Event> kind = cpu ? ExecutionSample.class : AllocationSample.class;
          for (Event event : jfr.readAllEvents(kind)) {
            if (wanted.test(Instant.ofEpochSecond(0, jfr.eventTimeToNanos(event.time)))) {
              samples.add(
                  new Sample(
                      stacks.computeIfAbsent(
                          event.stackTraceId, id -> methods(jfr.stackTraces.get(id), names)),
                      event instanceof AllocationSample object ? bytes(object.allocationSize) : 1));
            }
          }
        }
      }
    }
    return samples;
  }

  @Override
  public void close() {
    TempFolder.remove(scratch);
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
  }

  /** An object stands for its size divided by its chance of being sampled. */
  private double bytes(long size) {
    return size / -Math.expm1(-(double) size / bytesPerSample);
  }

  private static List<String> methods(@Nullable StackTrace stack, JfrConverter names) {
    List<String> methods =
        stack == null
            ? List.of()
            : IntStream.range(0, stack.methods.length)
                .filter(i -> !NOT_JAVA.contains(stack.types[i]))
                .mapToObj(
                    i -> name(names.getStackTraceElement(stack.methods[i], stack.types[i], 0)))
                .toList()
                .reversed();
    return methods.isEmpty()
        ? List.of("the JVM's own threads, such as the garbage collector")
        : methods;
  }

  /** A generated class has another number in each process, which would set equal stacks apart. */
  private static String name(StackTraceElement frame) {
    String type =
        frame
            .getClassName()
            .replaceFirst("(\\$\\$Lambda|\\$Proxy|Accessor(?=\\d)|(?=[./+]0x)).*", "$1");
    return (type + "." + frame.getMethodName()).replaceAll("[\\s;]|</", "_");
  }
}

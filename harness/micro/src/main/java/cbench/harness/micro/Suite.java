package cbench.harness.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.BadUsage;
import cbench.harness.CannotMeasure;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Linux;
import cbench.harness.os.Machine;
import cbench.harness.os.MachineLock;
import cbench.harness.run.RunFolder;
import cbench.results.store.AtomicFile;
import cbench.runtime.Lifetime;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Runs the benchmarks on the cores that a server would get, and saves what they show. */
public final class Suite {
  private static final String PREFIX = Suite.class.getPackageName() + ".";

  private Suite() {}

  /** The arguments are a filter, true or false for a quick run, and a folder or "". */
  public static void main(String[] arguments) throws IOException {
    Locale.setDefault(Locale.ROOT);
    Lifetime.bindToStdin();
    Runnable killForks =
        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().addShutdownHook(new Thread(killForks));
    try {
      Path out = arguments[2].isEmpty() ? null : Path.of(arguments[2]);
      run(select(arguments[0]), Boolean.parseBoolean(arguments[1]), out);
      System.exit(0);
    } catch (BadUsage | CannotMeasure | UncheckedIOException e) {
      System.err.println("cbench: " + e.getMessage());
      System.exit(e instanceof BadUsage ? 2 : 1);
    }
  }

  private static List<String> select(String filter) {
    var silent = OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT);
    List<String> all =
        BenchmarkList.defaultList().getAll(silent, List.of()).stream()
            .map(entry -> entry.getUsername().substring(PREFIX.length()))
            .toList();
    List<String> chosen;
    try {
      var pattern = Pattern.compile(filter, Pattern.CASE_INSENSITIVE);
      chosen = all.stream().filter(pattern.asPredicate()).toList();
    } catch (PatternSyntaxException e) {
      throw new BadUsage("'%s' is no regular expression: %s".formatted(filter, e.getDescription()));
    }
    if (chosen.isEmpty()) {
      throw new BadUsage(
          "no benchmark matches '%s'; there are %s".formatted(filter, String.join(", ", all)));
    }
    return chosen;
  }

  private static void run(List<String> names, boolean quick, @Nullable Path out)
      throws IOException {
    try (var _ = new MachineLock()) {
      RunFolder folder = RunFolder.create(out, "micro");
      Machine machine = Machine.detect();
      CpuPlacement placement = CpuPlacement.of(machine, CpuPlacement.defaultServerCores(machine));
      Linux.pinProcess(placement.serverPins());
      var results = new LinkedHashMap<String, RunResult>();
      var log = new ByteArrayOutputStream();
      for (String name : names) {
        System.err.printf("%d/%d: %s%n", names.indexOf(name) + 1, names.size(), name);
        measure(name, quick, new PrintStream(log, true, UTF_8))
            .ifPresent(result -> results.put(name, result));
        AtomicFile.write(folder.logs().resolve("jmh.log"), log.toByteArray());
        var json = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
            .writeOut(results.values());
        AtomicFile.write(folder.path().resolve("micro.json"), withoutPaths(json.toByteArray()));
      }
      var scores = new Scores(results.entrySet().stream().map(Scores::score).toList());
      scores.show(
          folder.path(), placement.pinned() ? "on CPU " + placement.server() : "not pinned");
      List<String> missing = scores.missing(names);
      if (!missing.isEmpty()) {
        throw new CannotMeasure(
            "no result for %s; see %s"
                .formatted(String.join(", ", missing), folder.logs().resolve("jmh.log")));
      }
    }
  }

  /** Returns nothing if any fork fails. By default, JMH would go on with the other forks. */
  private static Optional<RunResult> measure(String name, boolean quick, PrintStream log) {
    TimeValue iteration = TimeValue.milliseconds(quick ? 100 : 250);
    Options options =
        new OptionsBuilder()
            .include("^" + Pattern.quote(PREFIX + name) + "$")
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.MICROSECONDS)
            .forks(quick ? 1 : 3)
            .warmupIterations(4)
            .warmupTime(iteration)
            .measurementIterations(4)
            .measurementTime(iteration)
            .shouldFailOnError(true)
            .build();
    try {
      return new Runner(options, OutputFormatFactory.createFormatInstance(log, VerboseMode.NORMAL))
          .run().stream().findFirst();
    } catch (RunnerException e) {
      e.printStackTrace(log);
      return Optional.empty();
    }
  }

  /** Removes the JVM's path and flags from JMH's results, since they may name a user. */
  private static byte[] withoutPaths(byte[] json) {
    JsonNode results = JsonMapper.shared().readTree(json);
    results.forEach(result -> ((ObjectNode) result).put("jvm", "java").putArray("jvmArgs"));
    return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsBytes(results);
  }
}

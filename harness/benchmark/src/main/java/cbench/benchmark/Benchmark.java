package cbench.benchmark;

import static java.util.Objects.requireNonNull;

import cbench.harness.CannotMeasure;
import cbench.harness.os.Machine;
import cbench.harness.os.ProcFiles;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** {@code ci/benchmark [PART...]}. Exits with 1 if a part failed or a "Must" was missed. */
public final class Benchmark {
  static final int ROUNDS = 3;

  private Benchmark() {}

  private interface Part {
    List<Row> measure(Workspace workspace) throws IOException;
  }

  public static void main(String[] arguments) throws IOException {
    Locale.setDefault(Locale.ROOT);
    var parts = new LinkedHashMap<String, Part>();
    parts.put("latency", GeneratorRows::latency);
    parts.put("cpu", PathRows::plain);
    parts.put("reconnect", PathRows::reconnecting);
    parts.put("tls", PathRows::tls);
    parts.put("dynamic", DynamicRows::measure);
    parts.put("memory", GeneratorRows::memory);
    parts.put("run", RunRows::baseline);
    parts.put("servers", RunRows::servers);
    parts.put("quick", CommandRows::quick);
    parts.put("commands", CommandRows::commands);
    parts.put("capacity", RunRows::capacity);
    parts.put("frameworks", RunRows::frameworks);
    parts.put("pools", RunRows::pools);
    parts.put("predict", PredictionRows::speed);
    parts.put("import", ImportRows::measure);
    List<String> chosen = List.copyOf(arguments.length == 0 ? parts.keySet() : List.of(arguments));
    // These take longer than all the others together, and run only when named.
    parts.put("overheads", OverheadRows::measure);
    parts.put("prediction", PredictionRows::errors);
    parts.put("prediction-tails", PredictionRows::tails);
    parts.put("prediction-spring", SpringCapacityRows::measure);
    parts.put("gate-small", GateRows::small);
    parts.put("gate-empty", GateRows::empty);
    parts.put("gate-same", GateRows::same);
    parts.put("gate-kinds", GateRows::kinds);
    parts.put("gate-spring", SpringGateRows::cpu);
    parts.put("gate-spring-faults", SpringGateRows::faults);
    parts.put("gate-spring-same", SpringGateRows::same);
    Machine machine = Machine.detect();
    if (!parts.keySet().containsAll(chosen)) {
      refuse("Usage: ci/benchmark [PART...]\nThe parts are " + String.join(", ", parts.keySet()));
    }
    if (!ProcFiles.LINUX
        || machine.cpus().size() < 2
        || !machine.pinning()
        || machine.quota() != null) {
      refuse("The benchmark needs Linux, two CPUs that it can pin to, and no CPU quota.");
    }
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
    var workspace = new Workspace(machine);
    var rows = new ArrayList<Row>();
    for (String name : chosen) {
      System.err.println("Measuring " + name + "...");
      try {
        List<Row> measured = requireNonNull(parts.get(name)).measure(workspace);
        System.err.println(Row.table(measured));
        rows.addAll(measured);
      } catch (CannotMeasure e) {
        rows.add(Row.failed(name, String.valueOf(e.getMessage())));
      }
    }
    System.out.println(workspace.describe() + "\n\n" + Row.table(rows));
    System.err.println("Logs and results are in " + workspace.folder());
    System.exit(rows.stream().allMatch(Row::passes) ? 0 : 1);
  }

  static void pause(Duration time) {
    new CompletableFuture<Boolean>()
        .completeOnTimeout(true, time.toNanos(), TimeUnit.NANOSECONDS)
        .join();
  }

  private static void refuse(String why) {
    System.err.println(why);
    System.exit(2);
  }
}

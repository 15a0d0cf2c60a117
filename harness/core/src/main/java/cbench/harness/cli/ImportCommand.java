package cbench.harness.cli;

import cbench.api.Units;
import cbench.harness.BadUsage;
import cbench.harness.importing.LogScenario;
import cbench.harness.importing.TraceScenario;
import cbench.harness.session.ExitCode;
import cbench.harness.traces.Recording;
import cbench.scenarios.yaml.Limits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Prints a scenario made from traces, access logs or HAR files.")
final class ImportCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "OTLP JSON, Tempo, Jaeger or Zipkin traces, HAR files, or access logs; gzipped or not.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--cpu-per-request",
      paramLabel = "TIME",
      description = "For traces: the service's mean CPU time for a request, such as 1.2ms.")
  private @Nullable String cpu;

  @Option(
      names = "--service",
      paramLabel = "NAME",
      description = "Chooses among the services of traces, or the hosts of a HAR file.")
  private @Nullable String service;

  @Override
  public Integer call() {
    Long cpuNanos = cpu == null ? null : nanos(cpu);
    Recording recording = Recording.of(files);
    if (recording.spans().isEmpty() && cpu != null) {
      throw new BadUsage(
          "logs and HAR files give http requests, which have no CPU time to set; leave out --cpu-per-request");
    }
    System.out.print(
        recording.spans().isEmpty()
            ? LogScenario.of(recording, service)
            : TraceScenario.of(recording, service, cpuNanos));
    return ExitCode.TRUSTWORTHY;
  }

  private static long nanos(String text) {
    try {
      long nanos = Units.nanos(text);
      if (nanos < 1_000 || nanos > Limits.STEP_NANOS) {
        throw new BadUsage("--cpu-per-request must be from 1us to 1h, and is " + text);
      }
      return nanos;
    } catch (IllegalArgumentException e) {
      throw new BadUsage("--cpu-per-request: " + e.getMessage());
    }
  }
}

package cbench.harness.source;

import static java.util.Objects.requireNonNull;

import cbench.api.Script;
import cbench.harness.CannotMeasure;
import cbench.harness.ChildLogs;
import cbench.harness.channel.RoleProcess;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.supervisor.Host;
import cbench.harness.supervisor.Supervisor;
import cbench.reports.page.Printable;
import cbench.results.store.OutputFile;
import cbench.scenarios.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds what a plan runs, before anything is measured. */
public final class BuildRunner {
  private static final Duration BOUND = Duration.ofHours(1);

  private record Build(List<String> command, Map<String, String> environment, Path folder) {}

  private BuildRunner() {}

  /** Runs each distinct build once. */
  public static void run(Plan plan, Path logs) throws IOException {
    var builds = new LinkedHashMap<Build, PlannedContender>();
    plan.contenders()
        .forEach(planned -> of(planned).ifPresent(build -> builds.putIfAbsent(build, planned)));
    if (builds.isEmpty()) {
      return;
    }
    var built = new LinkedHashMap<Path, Long>();
    var owners = new HashMap<Path, PlannedContender>();
    try (RoleProcess supervisor = Supervisor.spawn(logs)) {
      for (Map.Entry<Build, PlannedContender> each : builds.entrySet()) {
        PlannedContender planned = each.getValue();
        run(supervisor.role(Host.class), each.getKey(), planned, logs.resolve("build.log"));
        for (Map.Entry<Path, Long> earlier : built.entrySet()) {
          if (!Files.exists(earlier.getKey())
              || Artifacts.digest(earlier.getKey()) != earlier.getValue()) {
            throw new CannotMeasure(
                "the build of %s overwrote %s, which %s runs; give each its own file"
                    .formatted(
                        planned.label(),
                        earlier.getKey(),
                        requireNonNull(owners.get(earlier.getKey())).label()));
          }
        }
        for (Path file :
            planned.contender() instanceof Contender.Command
                ? Artifacts.of(planned)
                : List.<Path>of()) {
          built.put(file, Artifacts.digest(file));
          owners.put(file, planned);
        }
      }
    }
  }

  private static Optional<Build> of(PlannedContender planned) {

    Path checkout = planned.origin().checkout();
    if (planned.contender() instanceof Contender.Command outside) {
      return outside.build().isEmpty()
          ? Optional.empty()
          : Optional.of(
              new Build(outside.build(), environment(outside), planned.origin().folder()));
    }
    return checkout == null
        ? Optional.empty()
        : Optional.of(
            new Build(List.of("ci/build", planned.setup().launch().module()), Map.of(), checkout));
  }

  /** Leaves out the variables that name a service, since none runs during a build. */
  private static Map<String, String> environment(Contender.Command command) {
    List<String> names =
        Stream.concat(
                Contender.POSTGRES.stream(),
                command.services().stream().map(Contender.Service::portName))
            .toList();
    var environment = new HashMap<>(command.env());
    environment
        .values()
        .removeIf(value -> names.stream().anyMatch(name -> value.contains("${" + name + "}")));
    return environment;
  }

  private static void run(Host host, Build build, PlannedContender planned, Path log)
      throws IOException {
    String name = Printable.line(planned.label());
    System.err.println("building " + name);
    var script = new Script(build.command, Map.of(), List.of());
    int id =
        host.start(
            new Host.Program(
                script, build.environment, build.folder.toString(), List.of(), Host.LOOPBACK, 0));
    Integer exitCode = host.awaitEnd(id, BOUND.toNanos());
    String output = host.stop(id).log();
    OutputFile.append(log, "# " + name + "\n" + output);
    if (exitCode == null || exitCode != 0) {
      throw new CannotMeasure(
          "the build of %s %s; %s"
              .formatted(
                  name,
                  exitCode == null
                      ? "had not ended after an hour"
                      : "ended with exit code " + exitCode,
                  ChildLogs.pointer(log, output)));
    }
  }
}

package cbench.harness.cli;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Script;
import cbench.harness.BadUsage;
import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import cbench.harness.channel.RoleProcess;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Machine;
import cbench.harness.plan.CodeOrigin;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.ServerCommand;
import cbench.harness.plan.ServerSetup;
import cbench.harness.remote.Hosts;
import cbench.harness.run.HarnessProcesses;
import cbench.harness.server.Deployment;
import cbench.harness.supervisor.Host;
import cbench.harness.supervisor.HostRequirements;
import cbench.scenarios.BackendSpec;
import cbench.scenarios.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "serve",
    description = "Serves one model and its backend on loopback, until interrupted.")
final class ServeCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "MODEL",
      completionCandidates = CompletionCommand.ModelNames.class,
      description = "As shown by 'cbench list'.")
  private String name = "";

  @Option(names = "--port", paramLabel = "PORT", description = "Default: 8080; 0 takes a free one.")
  private int port = 8080;

  @Option(
      names = "--set",
      paramLabel = "OPTION=VALUE",
      description = "Sets an option of the model.")
  private Map<String, String> sets = new LinkedHashMap<>();

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "The server's cores. Default: half of the physical ones, up to 16.")
  private @Nullable Integer cores;

  @Mixin private PluginOption plugin = new PluginOption();

  @Override
  public Integer call() throws IOException {
    if (port < 0 || port > 65_535 || (cores != null && cores < 1)) {
      throw new BadUsage("--port takes 0 to 65535, and --cores a count from 1");
    }
    ModelRegistry models = plugin.load().models();
    Description description = models.named(name).describe();
    Machine machine = Machine.detect();
    CpuPlacement placement =
        CpuPlacement.of(machine, cores == null ? CpuPlacement.defaultServerCores(machine) : cores);
    var contender =
        new Contender.OfModel(
            name, name, description.name(), given(description), Map.of(), List.of(), null);
    ServerSetup setup = ServerSetup.of(contender, models, placement.server().size());
    Launch launch = setup.launch();
    String lack =
        new HostRequirements(
                HostRequirements.needs(launch, launch.services()), null, launch.module(), List.of())
            .lack();
    if (lack != null) {
      throw new BadUsage(description.name() + " " + lack);
    }
    Script script =
        ServerCommand.script(
            contender,
            setup,
            new CodeOrigin(Path.of(""), null, models.plugins()),
            Installation.java(null).toString(),
            Installation::classpath);
    Path logs = Files.createTempDirectory("cbench-");
    Stream.of("", "supervisor.log", "rig.log")
        .forEach(file -> logs.resolve(file).toFile().deleteOnExit());
    // The backend parks, as the user's own load tool will want its core.
    try (var processes = new HarnessProcesses(Hosts.here(), placement, false, logs)) {
      long rounds = Math.round(processes.calibrate().roundsPerMs());
      var deployment = new Deployment(processes.host());
      String why = "it ended";
      try {
        int backend = processes.backend().open(Host.LOOPBACK, List.of(BackendSpec.healthy(null)));
        var server =
            new Host.Program(
                script,
                Map.of("BACKEND", Host.LOOPBACK + ":" + backend),
                null,
                placement.serverPins(placement.server().size()),
                Host.LOOPBACK,
                port);
        int bound =
            deployment.start(
                server.plus(deployment.start(launch.services(), placement.harnessPins())), null);
        System.out.printf(
            "Serving %s on http://127.0.0.1:%d%s. Ctrl-C stops it.%n",
            description.name(), bound, placement.pinned() ? ", on CPU " + server.cpus() : "");
        System.out.printf(
            "1 ms CPU, 2 ms wait, 1 ms CPU%s:%n  curl 'http://127.0.0.1:%d/work?seed=1&steps=c%d,w2000,c%3$d'%n",
            setup.isJvmModel() ? "" : ", at the JVM's speed", bound, rounds);
        while (processes.host().running(bound)) {
          LockSupport.parkNanos(500_000_000);
        }
      } catch (RoleProcess.Refusal e) {
        why = e.getMessage();
      }
      Host.Ending ending = deployment.stop();
      throw new CannotMeasure((description.name() + ": " + why + "\n" + ending.log()).strip());
    }
  }

  private Map<String, String> given(Description model) {
    var given = new HashMap<String, String>();
    sets.forEach(
        (key, value) -> {
          var option =
              model.options().stream()
                  .filter(o -> o.name().equalsIgnoreCase(key))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new BadUsage(
                              "%s has no option '%s'; it has %s"
                                  .formatted(
                                      model.name(),
                                      key,
                                      model.options().stream().map(o -> o.name()).toList())));
          try {
            given.put(option.name(), option.normalise(value));
          } catch (IllegalArgumentException e) {
            throw new BadUsage(String.valueOf(e.getMessage()));
          }
        });
    return given;
  }
}

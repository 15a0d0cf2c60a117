package cbench.harness.server;

import cbench.api.Postgres;
import cbench.api.Script;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.ServerCommand;
import cbench.harness.plan.ServerSetup;
import cbench.harness.supervisor.Host;
import cbench.scenarios.Contender;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Starts a contender's services, runs its {@code before} command, and starts its server. */
record ServerStarter(Testbed testbed, PlannedContender planned, Deployment deployment) {
  /** Returns the server's port once it is ready. The backend listens on {@code backendPort}. */
  int start(int backendPort) {
    Contender contender = planned.contender();
    ServerSetup setup = planned.setup();
    String java = testbed.host().java(contender.java());
    Map<String, String> provided =
        deployment.start(planned.services(), testbed.placement().harnessPins());
    Host.Program server =
        new Host.Program(
                ServerCommand.script(
                    contender, setup, planned.origin(), java, testbed.host()::classpath),
                ServerCommand.environment(contender, java),
                null,
                testbed.placement().serverPins(setup.options().cores()),
                testbed.addresses().server(),
                0)
            .withCompilerCpus(
                planned.unknownCpu()
                    ? testbed.placement().warmUpPins(setup.options().cores())
                    : List.of())
            .plus(Map.of("BACKEND", testbed.addresses().backend() + ":" + backendPort));
    if (!(contender instanceof Contender.Command command)) {
      return deployment.start(server.plus(ServerCommand.environment(planned)).plus(provided), null);
    }
    var addresses = new ServiceAddresses();
    if (command.usesPostgres()) {
      String own =
          "postgresql://%s@%s/%s"
              .formatted(Postgres.USER, provided.get(Postgres.VARIABLE), Postgres.DATABASE);
      addresses.addPostgres(
          URI.create(Objects.requireNonNullElse(planned.dependencies().postgres(), own)));
    }
    command.services().forEach(service -> start(service, command, addresses));
    deployment.around(
        addresses.fill(beside(command.before(), command.env())),
        addresses.fill(beside(command.after(), command.env())));
    return deployment.start(
        addresses.fill(server.withFolder(planned.origin().folder().toString())), command.ready());
  }

  private void start(
      Contender.Service service, Contender.Command command, ServiceAddresses addresses) {
    // Its folder holds links, from which a path can't lead upwards.
    List<String> words =
        service.command().stream()
            .map(word -> word.startsWith("../") ? planned.origin().folder() + "/" + word : word)
            .toList();
    addresses.add(service.portName(), "${port}");
    boolean listens = service.ready() != null || command.uses(service.portName());
    int port =
        deployment.startService(
            service.name(),
            addresses.fill(beside(words, service.env())).withLinked(true),
            listens,
            service.ready());
    addresses.add(service.portName(), Integer.toString(port));
  }

  /** Returns a program that runs in the contender's folder, on the harness's cores. */
  private Host.Program beside(List<String> words, Map<String, String> environment) {
    return Host.Program.of(
            new Script(words, Map.of(), List.of()), testbed.placement().harnessPins())
        .withEnvironment(environment)
        .withFolder(planned.origin().folder().toString());
  }
}

package cbench.harness.slurm;

import cbench.harness.os.MachineLock;
import cbench.harness.os.TempFolder;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.remote.Hosts;
import cbench.harness.run.ResultsWriter;
import cbench.harness.run.Run;
import cbench.harness.run.RunFolder;
import cbench.harness.run.RunMethod;
import cbench.harness.schedule.Rounds;
import cbench.harness.schedule.TrialGroup;
import cbench.harness.server.Deployment;
import cbench.harness.source.Plugins;
import cbench.harness.supervisor.Host;
import cbench.harness.supervisor.HostRequirements;
import cbench.results.Environment;
import cbench.results.Results;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The {@link SlurmJob} role on this machine. */
public final class SlurmWorker implements SlurmJob {
  private final Hosts hosts = Hosts.here();

  private interface Work<T> {
    T on(Run run) throws IOException;
  }

  @Override
  public Host.Facts facts() {
    return hosts.server().facts();
  }

  @Override
  public String name() {
    return System.getenv().getOrDefault("SLURMD_NODENAME", "a node");
  }

  @Override
  public Environment environment(Order order) throws IOException {
    return carryOut(order, Run::environment);
  }

  @Override
  public List<ResultsWriter.Finished> take(Order order, Results soFar, TrialGroup group)
      throws IOException {
    return carryOut(order, run -> run.take(soFar, group));
  }

  private <T> T carryOut(Order order, Work<T> work) throws IOException {
    ModelRegistry models = new Plugins(order.plugins().stream().map(Path::of).toList()).models();
    Scenario scenario =
        models
            .scenarios()
            .fromSource(order.scenario(), Overrides.NONE)
            .withFolder(order.folder() == null ? null : Path.of(order.folder()));
    Plan plan = Plan.of(scenario, models, hosts.machine());
    Deployment.checkInstalled(plan, HostRequirements::lack);
    order.driver().install();
    Path scratch = Files.createTempDirectory("cbench-");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> TempFolder.remove(scratch)));
    try (var _ = new MachineLock()) {
      return work.on(
          new Run(
              new Rounds(plan),
              hosts,
              new RunFolder(scratch),
              new RunMethod(order.driver(), false)));
    }
  }
}

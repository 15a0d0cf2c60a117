package cbench.harness.slurm;

import cbench.harness.host.Host;
import cbench.harness.host.MachineLock;
import cbench.harness.host.Scratch;
import cbench.harness.host.Wants;
import cbench.harness.plan.Models;
import cbench.harness.plan.Plan;
import cbench.harness.plan.Portion;
import cbench.harness.plan.Rounds;
import cbench.harness.remote.Hosts;
import cbench.harness.run.Folder;
import cbench.harness.run.Logbook;
import cbench.harness.run.Method;
import cbench.harness.run.Run;
import cbench.harness.source.Plugins;
import cbench.harness.trial.Deployment;
import cbench.results.Environment;
import cbench.results.Results;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The {@link Node} role on this machine. */
public final class Worker implements Node {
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
  public List<Logbook.Finished> take(Order order, Results soFar, Portion portion)
      throws IOException {
    return carryOut(order, run -> run.take(soFar, portion));
  }

  private <T> T carryOut(Order order, Work<T> work) throws IOException {
    Models models = new Plugins(order.plugins().stream().map(Path::of).toList()).models();
    Scenario scenario =
        models
            .scenarios()
            .fromSource(order.scenario(), Overrides.NONE)
            .withFolder(order.folder() == null ? null : Path.of(order.folder()));
    Plan plan = Plan.of(scenario, models, hosts.machine());
    Deployment.checkInstalled(plan, Wants::lack);
    order.driver().install();
    Path scratch = Files.createTempDirectory("cbench-");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Scratch.remove(scratch)));
    try (var _ = new MachineLock()) {
      return work.on(
          new Run(new Rounds(plan), hosts, new Folder(scratch), new Method(order.driver(), false)));
    }
  }
}

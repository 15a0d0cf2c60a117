package cbench.harness.session;

import cbench.harness.BadUsage;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.harness.remote.Hosts;
import cbench.harness.run.Driver;
import cbench.harness.run.Run;
import cbench.harness.run.RunFolder;
import cbench.harness.run.RunMethod;
import cbench.harness.schedule.Schedule;
import cbench.harness.slurm.Cluster;
import cbench.results.Results;
import cbench.scenarios.Contender;
import cbench.scenarios.Scenario;
import java.io.IOException;

/** Where a run takes place. */
public sealed interface RunLocation {
  /** Throws {@link BadUsage} where the scenario can't be measured there in that way. */
  Plan plan(Scenario scenario, ModelRegistry models, RunMethod method);

  /** Whether the server runs on this machine, which is then checked and locked. */
  boolean local();

  Results start(Schedule schedule, RunFolder folder, RunMethod method, String command)
      throws IOException;

  Results resume(Schedule schedule, RunFolder folder, RunMethod method, Results stored)
      throws IOException;

  /** Each role stays on one host for the whole run. */
  record Fixed(Hosts hosts) implements RunLocation {
    @Override
    public Plan plan(Scenario scenario, ModelRegistry models, RunMethod method) {
      Plan plan = Plan.of(scenario, models, hosts.machine());
      if (!hosts.local() && (method.profile() || method.driver() != Driver.CBENCH)) {
        throw new BadUsage("--profile and --driver gatling need all roles on this machine");
      }
      for (PlannedContender planned : plan.contenders()) {
        if (!local()
            && planned.contender() instanceof Contender.Command command
            && !command.build().isEmpty()) {
          throw new BadUsage(
              "%s would be built here and run on another host; build it there, and remove its 'build'"
                  .formatted(planned.contender().name()));
        }
      }
      return hosts.serverAlone() ? plan.withPlacement(plan.placement().alone()) : plan;
    }

    @Override
    public boolean local() {
      return hosts.server().local();
    }

    @Override
    public Results start(Schedule schedule, RunFolder folder, RunMethod method, String command)
        throws IOException {
      return new Run(schedule, hosts, folder, method).start(command);
    }

    @Override
    public Results resume(Schedule schedule, RunFolder folder, RunMethod method, Results stored)
        throws IOException {
      return new Run(schedule, hosts, folder, method).resume(stored);
    }
  }

  /** Each round of each variant gets a Slurm node of its own. */
  record Spread(Cluster cluster) implements RunLocation {

    @Override
    public Plan plan(Scenario scenario, ModelRegistry models, RunMethod method) {
      Plan plan = Plan.of(scenario, models, cluster.machine());
      if (method.profile()) {
        throw new BadUsage("--profile needs all roles on this machine");
      }
      if (plan.contenders().stream()
          .anyMatch(
              planned ->
                  planned.isUrl()
                      || planned.dependencies().postgres() != null
                      || planned.setup().namesAHost())) {
        throw new BadUsage(
            "jobs run at the same time, and would load one url, database or Redis together; leave out --slurm");
      }
      return plan;
    }

    @Override
    public boolean local() {
      return false;
    }

    @Override
    public Results start(Schedule schedule, RunFolder folder, RunMethod method, String command)
        throws IOException {
      return cluster.start(schedule, folder, method.driver(), command);
    }

    @Override
    public Results resume(Schedule schedule, RunFolder folder, RunMethod method, Results stored) {
      return cluster.resume(schedule, folder, method.driver(), stored);
    }
  }
}

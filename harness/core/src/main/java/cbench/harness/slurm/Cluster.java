package cbench.harness.slurm;

import static java.util.stream.Collectors.joining;

import cbench.harness.BadUsage;
import cbench.harness.CannotMeasure;
import cbench.harness.channel.RoleProcess;
import cbench.harness.os.Machine;
import cbench.harness.plan.CodeOrigin;
import cbench.harness.plan.Plan;
import cbench.harness.remote.Relay;
import cbench.harness.run.Driver;
import cbench.harness.run.ResultsWriter;
import cbench.harness.run.RunFolder;
import cbench.harness.schedule.Schedule;
import cbench.harness.schedule.TrialGroup;
import cbench.reports.page.Printable;
import cbench.results.Environment;
import cbench.results.Results;
import cbench.results.metrics.Numbers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Spreads a run over Slurm jobs, one for each {@link TrialGroup}. Slurm decides where and when they
 * run.
 */
public final class Cluster {
  /** Each job takes one srun process on this host. */
  private static final int MOST_JOBS_AT_ONCE = 64;

  private static final Environment.Hosts LAYOUT =
      new Environment.Hosts("Slurm jobs, each with all roles on one exclusive node", null, null);

  private final Relay relay;
  private final RoleProcess firstJob;
  private final Machine machine;

  /** Waits for a node, and keeps it until the run begins, so as to queue only once for it. */
  public Cluster(Relay relay) throws IOException {
    this.relay = relay;
    System.err.println("asking Slurm for a node to look at");
    firstJob = job("the first job");
    machine = firstJob.role(SlurmJob.class).facts().ofThisVersion("the first node").machine();
  }

  /** Returns the first node's machine, which stands for all of them. */
  public Machine machine() {
    return machine;
  }

  public Results start(Schedule schedule, RunFolder folder, Driver driver, String command)
      throws IOException {
    Environment environment;
    try {
      environment =
          firstJob
              .role(SlurmJob.class)
              .environment(order(schedule.plan(), driver))
              .withHosts(LAYOUT);
    } catch (RoleProcess.Refusal e) {
      throw new BadUsage("on the nodes, " + e.getMessage());
    }
    return resume(
        schedule,
        folder,
        driver,
        ResultsWriter.blank(schedule, driver.label(), command, environment));
  }

  /** The results are not complete if a job was lost. */
  public Results resume(Schedule schedule, RunFolder folder, Driver driver, Results stored) {
    Plan plan = schedule.plan();
    firstJob.close();
    if (!LAYOUT.equals(stored.environment().hosts())) {
      throw new BadUsage("that run did not begin with --slurm, and the figures can't be mixed");
    }
    var writer = new ResultsWriter(schedule, folder, stored, () -> 0);
    try (ExecutorService jobs = Executors.newFixedThreadPool(MOST_JOBS_AT_ONCE)) {
      while (true) {
        List<TrialGroup> groups = TrialGroup.of(plan, schedule.remaining(writer.results()));
        if (groups.isEmpty()) {
          return writer.complete();
        }
        System.err.println("submitting " + Numbers.count(groups.size(), "job"));
        // Every job starts from the same results, so that none acts on another's round.
        Results soFar = writer.results();
        List<CompletableFuture<Boolean>> submitted =
            groups.stream()
                .map(
                    group ->
                        CompletableFuture.supplyAsync(
                            () -> take(order(plan, driver), soFar, group, writer), jobs))
                .toList();
        if (submitted.stream().map(CompletableFuture::join).toList().contains(false)) {
          return writer.results();
        }
      }
    }
  }

  private boolean take(
      SlurmJob.Order order, Results soFar, TrialGroup group, ResultsWriter writer) {
    String name =
        Printable.line(
            "round "
                + group.round()
                + group.variants().stream()
                    .filter(variables -> !variables.isEmpty())
                    .map(variables -> " " + variables)
                    .collect(joining()));
    try (RoleProcess job = job("the job of " + name)) {
      SlurmJob node = job.role(SlurmJob.class);
      System.err.println(name + " runs on " + node.name());
      writer.add(
          node.take(order, soFar, group), note -> System.err.println("  " + name + ": " + note));
      System.err.println(name + " is done");
      return true;
    } catch (CannotMeasure | IOException | UncheckedIOException e) {
      System.err.println(name + " is not done: " + e.getMessage());
      return false;
    }
  }

  private RoleProcess job(String name) throws IOException {
    return relay.job(name, List.of("node"));
  }

  private static SlurmJob.Order order(Plan plan, Driver driver) {
    CodeOrigin origin = plan.contenders().getFirst().origin();
    return new SlurmJob.Order(
        plan.scenario().source(),
        origin.folder().toString(),
        origin.plugins().stream().map(Path::toString).toList(),
        driver);
  }
}

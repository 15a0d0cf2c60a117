package cbench.harness.slurm;

import static java.util.stream.Collectors.joining;

import cbench.harness.BadUsage;
import cbench.harness.CannotMeasure;
import cbench.harness.channel.RoleProcess;
import cbench.harness.host.Machine;
import cbench.harness.plan.Origin;
import cbench.harness.plan.Plan;
import cbench.harness.plan.Portion;
import cbench.harness.plan.Schedule;
import cbench.harness.remote.Relay;
import cbench.harness.run.Driver;
import cbench.harness.run.Folder;
import cbench.harness.run.Logbook;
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
 * Spreads a run over Slurm jobs, one for each {@link Portion}. Slurm decides where and when they
 * run.
 */
public final class Cluster {
  /** Each is a process on this host. */
  private static final int MOST_JOBS_AT_ONCE = 64;

  private static final Environment.Hosts LAYOUT =
      new Environment.Hosts("Slurm jobs, each with all roles on one exclusive node", null, null);

  private final Relay relay;
  private final RoleProcess scout;
  private final Machine machine;

  /** Waits for a node, and keeps it until the run begins, so as to queue only once for it. */
  public Cluster(Relay relay) throws IOException {
    this.relay = relay;
    System.err.println("asking Slurm for a node to look at");
    scout = job("the first job");
    machine = scout.role(Node.class).facts().ofThisVersion("the first node").machine();
  }

  /** What the nodes are like, going by the first. */
  public Machine machine() {
    return machine;
  }

  public Results start(Schedule schedule, Folder folder, Driver driver, String command)
      throws IOException {
    Environment environment;
    try {
      environment =
          scout.role(Node.class).environment(order(schedule.plan(), driver)).withHosts(LAYOUT);
    } catch (RoleProcess.Refusal e) {
      throw new BadUsage("on the nodes, " + e.getMessage());
    }
    return resume(schedule, folder, driver, Logbook.blank(schedule, driver, command, environment));
  }

  /** The results are not complete if a job was lost. */
  public Results resume(Schedule schedule, Folder folder, Driver driver, Results stored) {
    Plan plan = schedule.plan();
    scout.close();
    if (!LAYOUT.equals(stored.environment().hosts())) {
      throw new BadUsage("that run did not begin with --slurm, and the figures can't be mixed");
    }
    var logbook = new Logbook(schedule, folder, stored, () -> 0);
    try (ExecutorService jobs = Executors.newFixedThreadPool(MOST_JOBS_AT_ONCE)) {
      while (true) {
        List<Portion> portions = Portion.of(plan, schedule.remaining(logbook.results()));
        if (portions.isEmpty()) {
          return logbook.complete();
        }
        System.err.println("submitting " + Numbers.count(portions.size(), "job"));
        // Each sees the same results, so that none takes another's round for finished or for its
        // own.
        Results soFar = logbook.results();
        List<CompletableFuture<Boolean>> wave =
            portions.stream()
                .map(
                    portion ->
                        CompletableFuture.supplyAsync(
                            () -> take(order(plan, driver), soFar, portion, logbook), jobs))
                .toList();
        if (wave.stream().map(CompletableFuture::join).toList().contains(false)) {
          return logbook.results();
        }
      }
    }
  }

  private boolean take(Node.Order order, Results soFar, Portion portion, Logbook logbook) {
    String name =
        Printable.line(
            "round "
                + portion.round()
                + portion.variants().stream()
                    .filter(variables -> !variables.isEmpty())
                    .map(variables -> " " + variables)
                    .collect(joining()));
    try (RoleProcess job = job("the job of " + name)) {
      Node node = job.role(Node.class);
      System.err.println(name + " runs on " + node.name());
      logbook.add(
          node.take(order, soFar, portion), note -> System.err.println("  " + name + ": " + note));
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

  private static Node.Order order(Plan plan, Driver driver) {
    Origin origin = plan.entries().getFirst().origin();
    return new Node.Order(
        plan.scenario().source(),
        origin.folder().toString(),
        origin.plugins().stream().map(Path::toString).toList(),
        driver);
  }
}

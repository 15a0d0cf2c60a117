package cbench.harness.run;

import static cbench.harness.ThisMachine.MACHINE;

import cbench.harness.ThisMachine;
import cbench.harness.os.CpuPlacement;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.Plans;
import cbench.harness.remote.Hosts;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.server.Testbed;
import cbench.harness.trial.Trial;
import cbench.results.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Real harness processes on this machine, which run one trial at a time for many tests. */
public final class TrialRunner implements AutoCloseable {
  private static final Deque<TrialRunner> IDLE = new ConcurrentLinkedDeque<>();
  private static final AtomicInteger STARTED = new AtomicInteger();

  /** Three runners keep two cores busy, and each further one has its code to compile again. */
  private static final Semaphore LOANS = new Semaphore(3, true);

  private final HarnessProcesses processes;
  private final Environment environment;
  private final Testbed testbed;
  private final boolean pooled;

  private TrialRunner(CpuPlacement placement, boolean pooled) throws IOException {
    this.pooled = pooled;
    Path logs = Files.createTempDirectory(ThisMachine.file("harness/core/target"), "logs-");
    processes = new HarnessProcesses(Hosts.here(), placement, !placement.shared(), logs);
    if (!placement.shared()) {
      processes.keepAwake();
    }
    environment = processes.environment(processes.calibrate());
    testbed = processes.testbed(environment.roundsPerMs());
  }

  /** Starts a runner that keeps one core for the server, as a real run does. */
  public static TrialRunner exclusive() throws IOException {
    return new TrialRunner(CpuPlacement.of(MACHINE, 1), false);
  }

  /**
   * Waits for a runner whose servers share their cores with other tests. Closing it gives it back,
   * and its processes end with this JVM.
   */
  public static TrialRunner borrow() throws IOException {
    LOANS.acquireUninterruptibly();
    try {
      TrialRunner idle = IDLE.poll();
      return idle != null ? idle : shared();
    } catch (IOException | RuntimeException e) {
      LOANS.release();
      throw e;
    }
  }

  private static TrialRunner shared() throws IOException {
    CpuPlacement all = CpuPlacement.of(MACHINE, ThisMachine.CORES);
    // A small server is pinned to the first of these CPUs, so each runner begins with another.
    var cpus = new ArrayList<>(all.server());
    Collections.rotate(cpus, STARTED.getAndIncrement());
    return new TrialRunner(
        new CpuPlacement(
            cpus, MACHINE.cpus(), all.coreClass(), all.pinned(), all.throttled(), true),
        true);
  }

  /** Runs the first round's trial of a contender, at each of its load points. */
  public Trial.Result run(PlannedContender contender) {
    var attempts =
        contender.stages().stream().map(stage -> new TrialSpec.Attempt(stage, 1, 0)).toList();
    return Trial.run(testbed, new TrialSpec(contender, 1, 1, attempts), _ -> {});
  }

  /** Runs a trial of a scenario's first contender, on one core. */
  public Trial.Result run(String yaml, ModelRegistry models) {
    return run(Plans.of("server: {cores: 1}\n" + yaml, models, MACHINE).contenders().getFirst());
  }

  Environment environment() {
    return environment;
  }

  @Override
  public void close() {
    if (pooled) {
      IDLE.push(this);
      LOANS.release();
    } else {
      processes.close();
    }
  }
}

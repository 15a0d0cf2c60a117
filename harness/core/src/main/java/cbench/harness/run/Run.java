package cbench.harness.run;

import cbench.harness.BadUsage;
import cbench.harness.plan.Plan;
import cbench.harness.remote.Hosts;
import cbench.harness.schedule.Pairs;
import cbench.harness.schedule.Rounds;
import cbench.harness.schedule.Schedule;
import cbench.harness.schedule.TrialGroup;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.server.Deployment;
import cbench.harness.server.Testbed;
import cbench.harness.trial.Trial;
import cbench.results.Environment;
import cbench.results.Gate;
import cbench.results.Results;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Runs a schedule's trials on one set of hosts, and saves the results after each. */
public final class Run {
  private static final double MOST_SPEED_CHANGE = 0.05;

  private final long began = System.nanoTime();
  private final Schedule schedule;
  private final Plan plan;
  private final Hosts hosts;
  private final RunFolder folder;
  private final RunMethod method;

  /** Both sides of a gate get the rounds of the CPU step that its first trial was given. */
  private final Map<Gate.Match, Double> work = new HashMap<>();

  public Run(Schedule schedule, Hosts hosts, RunFolder folder, RunMethod method) {
    this.schedule = schedule;
    this.plan = schedule.plan();
    this.hosts = hosts;
    this.folder = folder;
    this.method = method;
  }

  /** Starts a new run. The report gives {@code command} for running it again. */
  public Results start(String command) throws IOException {
    try (var processes = processes()) {
      return finish(
          processes,
          ResultsWriter.blank(
              schedule,
              method.driver().label(),
              command,
              processes.environment(processes.calibrate())));
    }
  }

  /** Goes on with the same work per step, and refuses to mix two machines' figures. */
  public Results resume(Results stored) throws IOException {
    try (var processes = processes()) {
      checkAlike(stored.environment(), processes.environment(processes.calibrate()));
      return finish(processes, stored);
    }
  }

  /** Returns the environment that a run which began here would record. */
  public Environment environment() throws IOException {
    try (var processes = processes()) {
      return processes.environment(processes.calibrate());
    }
  }

  /** Runs one group of trials for a Slurm job. The results of the whole run are kept elsewhere. */
  public List<ResultsWriter.Finished> take(Results soFar, TrialGroup group) throws IOException {
    try (var processes = processes()) {
      checkAlike(
          soFar.environment(),
          processes.environment(processes.calibrate()).withHosts(soFar.environment().hosts()));
      var finished = new ArrayList<ResultsWriter.Finished>();
      measure(
          processes.testbed(soFar.environment().roundsPerMs(), method.driver()),
          writer(soFar),
          group::holds,
          finished::add);
      return finished;
    }
  }

  private static void checkAlike(Environment then, Environment now) {
    Function<Environment, String> identity =
        e ->
            "cbench %s, %s, %s, %d cores, server on %d of them%s"
                .formatted(
                    e.cbench(),
                    e.jdk(),
                    e.cpu(),
                    e.cores(),
                    e.serverCpus().size(),
                    e.hosts() == null ? "" : " (" + e.hosts().layout() + ")");
    if (!identity.apply(then).equals(identity.apply(now))
        || Math.abs(now.roundsPerMs() / then.roundsPerMs() - 1) > MOST_SPEED_CHANGE) {
      throw new BadUsage(
          String.format(
              Locale.ROOT,
              "that run began with %s, at %.0f rounds/ms; this is %s, at %.0f. Their figures can't be mixed: start afresh with 'cbench reproduce'",
              identity.apply(then),
              then.roundsPerMs(),
              identity.apply(now),
              now.roundsPerMs()));
    }
  }

  private HarnessProcesses processes() throws IOException {
    boolean spin = plan.maySpin() && method.driver() == Driver.CBENCH;
    var processes = new HarnessProcesses(hosts, plan.placement(), spin, folder.logs());
    if (!hosts.server().local()) {
      Deployment.checkInstalled(plan, processes.host()::lack);
    }
    if (plan.selfContained()) {
      processes.keepAwake();
    }
    return processes;
  }

  private ResultsWriter writer(Results start) {
    return new ResultsWriter(schedule, folder, start, () -> (System.nanoTime() - began) / 1e9);
  }

  private Results finish(HarnessProcesses processes, Results start) throws IOException {
    ResultsWriter writer = writer(start);
    Testbed testbed = processes.testbed(start.environment().roundsPerMs(), method.driver());
    measure(testbed, writer, _ -> true, _ -> {});
    Results results = writer.complete();
    var profiler = new Profiler(testbed, plan, folder);
    return switch (schedule) {
      case Rounds _ -> method.profile() ? profiler.addTo(results) : results;
      case Pairs _ -> new RegressionProfiler(profiler).addTo(results);
    };
  }

  private void measure(
      Testbed testbed,
      ResultsWriter writer,
      Predicate<TrialSpec> wanted,
      Consumer<ResultsWriter.Finished> each)
      throws IOException {
    try (var progress = new Progress()) {
      while (true) {
        Results results = writer.results();
        List<TrialSpec> left = schedule.remaining(results).stream().filter(wanted).toList();
        if (left.isEmpty()) {
          return;
        }
        TrialSpec trial = left.getFirst();
        progress.starting(schedule, results, left);
        Optional<Gate.Match> match = schedule.sharedWork(trial);
        Trial.Result result =
            Trial.run(
                testbed,
                trial.withRoundsPerMs(match.map(work::get).orElse(null)),
                progress::finished);
        match.ifPresent(key -> work.computeIfAbsent(key, _ -> result.roundsPerMs()));
        var ended =
            new ResultsWriter.Finished(plan.indexOf(trial.planned()), trial.round(), result);
        writer.add(List.of(ended), progress::note);
        each.accept(ended);
      }
    }
  }
}

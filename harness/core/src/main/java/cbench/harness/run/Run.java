package cbench.harness.run;

import cbench.harness.BadUsage;
import cbench.harness.plan.Plan;
import cbench.harness.plan.Portion;
import cbench.harness.plan.Schedule;
import cbench.harness.plan.TrialSpec;
import cbench.harness.remote.Hosts;
import cbench.harness.trial.Bench;
import cbench.harness.trial.Deployment;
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

/** Carries out a plan on one set of hosts, saving the results after every trial. */
public final class Run {
  private static final double MOST_SPEED_CHANGE = 0.05;

  private final long began = System.nanoTime();
  private final Schedule schedule;
  private final Plan plan;
  private final Hosts hosts;
  private final Folder folder;
  private final Method method;

  /** The work of each of a gate's matches: whatever its first trial was given. */
  private final Map<Gate.Match, Double> work = new HashMap<>();

  public Run(Schedule schedule, Hosts hosts, Folder folder, Method method) {
    this.schedule = schedule;
    this.plan = schedule.plan();
    this.hosts = hosts;
    this.folder = folder;
    this.method = method;
  }

  /** {@code command} is what the report gives for running this again. */
  public Results start(String command) throws IOException {
    try (var crew = crew()) {
      return finish(
          crew,
          Logbook.blank(schedule, method.driver(), command, crew.environment(crew.calibrate())));
    }
  }

  /** Goes on with the same work per step, and refuses to mix two machines' figures. */
  public Results resume(Results stored) throws IOException {
    try (var crew = crew()) {
      checkAlike(stored.environment(), crew.environment(crew.calibrate()));
      return finish(crew, stored);
    }
  }

  /** What a run that began here would record. */
  public Environment environment() throws IOException {
    try (var crew = crew()) {
      return crew.environment(crew.calibrate());
    }
  }

  /** Takes one portion of a run that is kept elsewhere, and is spread over hosts like this one. */
  public List<Logbook.Finished> take(Results soFar, Portion portion) throws IOException {
    try (var crew = crew()) {
      checkAlike(
          soFar.environment(),
          crew.environment(crew.calibrate()).withHosts(soFar.environment().hosts()));
      var finished = new ArrayList<Logbook.Finished>();
      measure(
          crew.bench(soFar.environment().roundsPerMs(), method.driver()),
          logbook(soFar),
          portion::holds,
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

  private Crew crew() throws IOException {
    boolean spin = plan.maySpin() && method.driver() == Driver.CBENCH;
    var crew = new Crew(hosts, plan.placement(), spin, folder.logs());
    if (!hosts.server().local()) {
      Deployment.checkInstalled(plan, crew.host()::lack);
    }
    if (plan.selfContained()) {
      crew.keepAwake();
    }
    return crew;
  }

  private Logbook logbook(Results start) {
    return new Logbook(schedule, folder, start, () -> (System.nanoTime() - began) / 1e9);
  }

  private Results finish(Crew crew, Results start) throws IOException {
    Logbook logbook = logbook(start);
    Bench bench = crew.bench(start.environment().roundsPerMs(), method.driver());
    measure(bench, logbook, _ -> true, _ -> {});
    Results results = logbook.complete();
    return method.profile() ? new Profiles(bench, plan, folder).addTo(results) : results;
  }

  private void measure(
      Bench bench, Logbook logbook, Predicate<TrialSpec> wanted, Consumer<Logbook.Finished> each)
      throws IOException {
    try (var progress = new Progress()) {
      while (true) {
        Results results = logbook.results();
        List<TrialSpec> left = schedule.remaining(results).stream().filter(wanted).toList();
        if (left.isEmpty()) {
          return;
        }
        TrialSpec trial = left.getFirst();
        progress.starting(schedule, results, left);
        Optional<Gate.Match> match = schedule.sharedWork(trial);
        Trial.Outcome outcome =
            Trial.run(
                bench,
                trial.withRoundsPerMs(match.map(work::get).orElse(null)),
                progress::finished);
        match.ifPresent(key -> work.computeIfAbsent(key, _ -> outcome.roundsPerMs()));
        var ended =
            new Logbook.Finished(plan.entries().indexOf(trial.entry()), trial.round(), outcome);
        logbook.add(List.of(ended), progress::note);
        each.accept(ended);
      }
    }
  }
}

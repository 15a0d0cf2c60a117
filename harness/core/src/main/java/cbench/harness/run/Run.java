package cbench.harness.run;

import static java.util.Objects.requireNonNull;

import cbench.harness.BadUsage;
import cbench.harness.plan.Pairs;
import cbench.harness.plan.Plan;
import cbench.harness.plan.Portion;
import cbench.harness.plan.Rounds;
import cbench.harness.plan.TrialSpec;
import cbench.harness.remote.Hosts;
import cbench.harness.trial.Bench;
import cbench.harness.trial.Deployment;
import cbench.harness.trial.Trial;
import cbench.reports.data.Environment;
import cbench.reports.data.Gate;
import cbench.reports.data.Results;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Carries out a plan on one set of hosts, saving the results after every trial. */
public final class Run {
  private static final double MOST_SPEED_CHANGE = 0.05;

  private final long began = System.nanoTime();
  private final Plan plan;
  private final Hosts hosts;
  private final Folder folder;
  private final Method method;

  /** The work of each of a gate's matches: whatever its first trial was given. */
  private final Map<Gate.Match, Double> work = new HashMap<>();

  public Run(Plan plan, Hosts hosts, Folder folder, Method method) {
    this.plan = plan;
    this.hosts = hosts;
    this.folder = folder;
    this.method = method;
  }

  /** {@code command} is what the report gives for running this again. */
  public Results start(String command, @Nullable Gate gate) throws IOException {
    try (var crew = crew()) {
      return finish(
          crew,
          Logbook.blank(plan, method.driver(), command, gate, crew.environment(crew.calibrate())));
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
          crew.environment(crew.calibrate()).on(requireNonNull(soFar.environment().hosts())));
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
    return new Logbook(plan, folder, start, () -> (System.nanoTime() - began) / 1e9);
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
        Gate gate = results.design().gate();
        List<TrialSpec> left =
            (gate == null
                    ? new Rounds(plan, results).remaining()
                    : new Pairs(plan, results).remaining())
                .stream().filter(wanted).toList();
        if (left.isEmpty()) {
          return;
        }
        TrialSpec trial = left.getFirst();
        Trial.Outcome outcome;
        if (gate == null) {
          progress.starting(left, plan.scenario().rounds());
          outcome = Trial.run(bench, trial, progress::finished);
        } else {
          progress.pairing(trial, gate);
          outcome = paired(bench, trial, gate);
        }
        var ended =
            new Logbook.Finished(plan.entries().indexOf(trial.entry()), trial.round(), outcome);
        logbook.add(List.of(ended), progress::note);
        each.accept(ended);
      }
    }
  }

  /** Calibrating each side for itself would hide a slower CPU step. */
  private Trial.Outcome paired(Bench bench, TrialSpec trial, Gate gate) {
    String name = trial.entry().contender().name();
    Gate.Match match =
        gate.matches().stream()
            .filter(m -> m.baseline().equals(name) || m.candidate().equals(name))
            .findFirst()
            .orElseThrow();
    Trial.Outcome outcome = Trial.run(bench, trial.withWork(work.get(match)), _ -> {});
    if (outcome.roundsPerMs() != null) {
      work.putIfAbsent(match, outcome.roundsPerMs());
    }
    return outcome;
  }
}

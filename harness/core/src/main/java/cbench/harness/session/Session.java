package cbench.harness.session;

import cbench.harness.BadUsage;
import cbench.harness.data.CsvFile;
import cbench.harness.os.MachineLock;
import cbench.harness.plan.Plan;
import cbench.harness.predict.Sizer;
import cbench.harness.run.RunFolder;
import cbench.harness.run.RunMethod;
import cbench.harness.run.RunState;
import cbench.harness.schedule.Rounds;
import cbench.harness.schedule.Schedule;
import cbench.harness.server.Deployment;
import cbench.harness.source.BuildRunner;
import cbench.harness.source.Certificates;
import cbench.harness.source.Plugins;
import cbench.harness.source.SharedFiles;
import cbench.harness.supervisor.HostRequirements;
import cbench.reports.output.Report;
import cbench.results.Results;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a plan through its checks, builds and trials to its report. {@code run}, {@code reproduce}
 * and {@code gate} differ only in the {@link Schedule} that they give it.
 */
public final class Session {
  private final RunLocation location;
  private final Plan plan;
  private final RunMethod method;
  private Sizer sizer;
  private boolean shared;
  private @Nullable Path scenarioFile;

  public record Done(RunFolder folder, Results results, int exitCode) {}

  private interface Measuring {
    Results run() throws IOException;
  }

  /**
   * Makes the schedule once the contenders are built, since a gate's notes are about those builds.
   */
  public interface Scheduler {
    Schedule afterBuilds(RunFolder folder) throws IOException;
  }

  public Session(Scenario scenario, Plugins plugins, RunMethod method, RunLocation location) {
    this(location.plan(scenario, plugins.models(), method), plugins, method, location);
  }

  /** Refuses a plan whose classes, files or JDKs can't be used. */
  public Session(Plan plan, Plugins plugins, RunMethod method, RunLocation location) {
    this.location = location;
    this.plan = plan;
    this.method = method;
    this.sizer = new Sizer(plugins.models(), _ -> Optional.empty());
    method.check(plan);
    plugins.checkCalls(plan.scenario());
    plan.contenders().forEach(Certificates::of);
    plan.contenders().stream()
        .flatMap(planned -> planned.dependencies().data().stream())
        .filter(data -> !data.columns().isEmpty())
        .distinct()
        .forEach(CsvFile::read);
    if (location.local()) {
      Deployment.checkInstalled(plan, HostRequirements::jdkLack);
    }
  }

  /**
   * Makes the run copy its scenario's files into its folder. {@code file} is null if it is bundled.
   */
  public void share(@Nullable Path file) {
    shared = true;
    scenarioFile = file;
  }

  /** Replaces the sizer by one that can give the commands that confirm its sizes. */
  public void sizeWith(Sizer other) {
    sizer = other;
  }

  public Plan plan() {
    return plan;
  }

  /** Runs the scenario's rounds, in a way that can be resumed. */
  public Done start(@Nullable Path out, String command) throws IOException {
    return start(
        out,
        plan.scenario().name(),
        command,
        folder -> {
          RunState.of(plan, method.profile()).write(folder);
          copyShared(folder);
          System.err.println(Consent.visible(PlanText.headline(plan)));
          return new Rounds(plan);
        });
  }

  /**
   * Writes to {@code out}, or if that is null to a new folder whose name starts with {@code name}.
   */
  public Done start(@Nullable Path out, String name, String command, Scheduler scheduler)
      throws IOException {
    RunFolder.checkFree(out);
    try (var _ = claim()) {
      RunFolder folder = RunFolder.create(out, name);
      BuildRunner.run(plan, folder.logs());
      Schedule schedule = scheduler.afterBuilds(folder);
      return report(folder, schedule, () -> location.start(schedule, folder, method, command));
    }
  }

  public Done resume(RunFolder folder) throws IOException {
    var rounds = new Rounds(plan);
    try (var _ = claim()) {
      Results stored = ResultsFile.read(folder.path());
      RunState state = RunState.read(folder).orElse(null);
      if (method.isDone(stored) && !shared) {
        return report(folder, rounds, () -> stored);
      }
      if (state == null) {
        throw new BadUsage(
            "only its logs/state.json can show that nothing has changed since that run began, and it is missing; start afresh with 'cbench reproduce'");
      }
      if (stored.measurements().isEmpty()) {
        BuildRunner.run(plan, folder.logs());
        RunState.of(plan, method.profile()).write(folder);
      } else {
        // What was built is unchanged, and a second build need not give the same files.
        state.checkUnchanged(plan);
        state.withProfile(method.profile()).write(folder);
      }
      copyShared(folder);
      return report(
          folder,
          rounds,
          () -> method.isDone(stored) ? stored : location.resume(rounds, folder, method, stored));
    }
  }

  private void copyShared(RunFolder folder) throws IOException {
    if (shared) {
      List<Path> jars = plan.contenders().getFirst().origin().plugins();
      SharedFiles.write(folder.path(), plan.scenario(), scenarioFile, jars)
          .forEach(line -> System.err.println(Consent.visible(line)));
    }
  }

  /** Checks and locks this machine if the server runs here. Another host does that for itself. */
  private @Nullable MachineLock claim() throws IOException {
    if (!location.local()) {
      return null;
    }
    Deployment.checkInstalled(plan, HostRequirements::lack);
    method.driver().install();
    return new MachineLock();
  }

  private Done report(RunFolder folder, Schedule schedule, Measuring measuring) throws IOException {
    var hint =
        new Thread(
            () -> {
              if (schedule instanceof Rounds
                  && Files.exists(folder.path().resolve(ResultsFile.FILE))) {
                System.err.println(
                    "\nThe finished trials are saved. To go on, run again with: --resume --out "
                        + folder.path());
              }
            });
    Runtime.getRuntime().addShutdownHook(hint);
    Results results = measuring.run();
    if (results.complete()) {
      Runtime.getRuntime().removeShutdownHook(hint);
      Results sized = schedule instanceof Rounds ? sizer.addTo(results, plan) : results;
      if (!Objects.equals(sized.sizings(), results.sizings())) {
        ResultsFile.write(folder.path(), sized);
        results = sized;
      }
    }
    draw(folder.path(), results);
    return new Done(
        folder,
        results,
        method.isDone(results) ? ExitCode.of(schedule, results) : ExitCode.COULD_NOT_MEASURE);
  }

  /** Prints the results, and then writes every output into {@code folder}. */
  public static void draw(Path folder, Results results) {
    var report = new Report(results);
    System.out.println(report.terminalText());
    report.write(folder).forEach(System.err::println);
    System.out.println("Report: " + folder.resolve("report.html"));
  }
}

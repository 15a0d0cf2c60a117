package cbench.harness.cli;

import cbench.harness.BadUsage;
import cbench.harness.host.MachineLock;
import cbench.harness.host.Wants;
import cbench.harness.plan.Plan;
import cbench.harness.run.Folder;
import cbench.harness.run.Method;
import cbench.harness.run.RunState;
import cbench.harness.source.Builds;
import cbench.harness.source.Certificates;
import cbench.harness.source.Plugins;
import cbench.harness.source.Share;
import cbench.harness.trial.Deployment;
import cbench.reports.Store;
import cbench.reports.data.Results;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scenario that is ready to be run, and the way to its report. */
final class Session {
  private final Venue venue;
  private final Plan plan;
  private final Method method;
  private boolean shared;
  private @Nullable Path scenarioFile;

  /** The end of a run. */
  record Done(Folder folder, Results results, int exitCode) {}

  private interface Measuring {
    Results run() throws IOException;
  }

  Session(Scenario scenario, Plugins plugins, Method method, Venue venue) {
    this.venue = venue;
    this.plan = venue.plan(scenario, plugins.models(), method);
    this.method = method;
    method.check(plan);
    check(plan, plugins);
    if (venue.local()) {
      Deployment.checkInstalled(plan, Wants::jdkLack);
    }
  }

  /** Refuses the classes and files that a plan names and that can't be used. */
  static void check(Plan plan, Plugins plugins) {
    plugins.checkCalls(plan.scenario());
    plan.entries().forEach(Certificates::of);
  }

  /** Has the run's folder get a copy of the scenario, whose {@code file} is null if it has none. */
  void share(@Nullable Path file) {
    shared = true;
    scenarioFile = file;
  }

  Plan plan() {
    return plan;
  }

  Done start(@Nullable Path out, String command) throws IOException {
    Folder.checkFree(out);
    try (var _ = claim()) {
      Folder folder = Folder.create(out, plan.scenario().name());
      build(folder);
      copyShared(folder);
      System.err.println(Consent.visible(PlanText.headline(plan)));
      return report(folder, () -> venue.start(plan, folder, method, command));
    }
  }

  Done resume(Folder folder) throws IOException {
    try (var _ = claim()) {
      Results stored = Store.read(folder.path());
      RunState state = RunState.read(folder).orElse(null);
      if (method.isDone(stored) && !shared) {
        return report(folder, () -> stored);
      }
      if (state == null) {
        throw new BadUsage(
            "only its logs/state.json can show that nothing has changed since that run began, and it is missing; start afresh with 'cbench reproduce'");
      }
      if (stored.measurements().isEmpty()) {
        build(folder);
      } else {
        // What was built is unchanged, and a second build need not give the same files.
        state.checkUnchanged(plan);
        state.withProfile(method.profile()).write(folder);
      }
      copyShared(folder);
      return report(
          folder,
          () -> method.isDone(stored) ? stored : venue.resume(plan, folder, method, stored));
    }
  }

  private void build(Folder folder) throws IOException {
    Builds.run(plan, folder.logs());
    RunState.of(plan, method.profile()).write(folder);
  }

  private void copyShared(Folder folder) throws IOException {
    if (shared) {
      List<Path> jars = plan.entries().getFirst().origin().plugins();
      Share.write(folder.path(), plan.scenario(), scenarioFile, jars)
          .forEach(line -> System.err.println(Consent.visible(line)));
    }
  }

  /** Readies this machine for the server, if that runs here. Another host sees to its own. */
  private @Nullable MachineLock claim() throws IOException {
    if (!venue.local()) {
      return null;
    }
    Deployment.checkInstalled(plan, Wants::lack);
    method.driver().install();
    return new MachineLock();
  }

  private Done report(Folder folder, Measuring measuring) throws IOException {
    var hint =
        new Thread(
            () -> {
              if (Files.exists(folder.path().resolve(Store.FILE))) {
                System.err.println(
                    "\nThe finished trials are saved. To go on, run again with: --resume --out "
                        + folder.path());
              }
            });
    Runtime.getRuntime().addShutdownHook(hint);
    Results results = measuring.run();
    if (results.complete()) {
      Runtime.getRuntime().removeShutdownHook(hint);
    }
    ReportCommand.draw(folder.path(), results);
    return new Done(
        folder, results, method.isDone(results) ? Exit.of(plan, results) : Exit.COULD_NOT_MEASURE);
  }
}

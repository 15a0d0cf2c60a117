package cbench.harness.cli;

import cbench.harness.host.MachineLock;
import cbench.harness.host.Wants;
import cbench.harness.plan.Plan;
import cbench.harness.run.Folder;
import cbench.harness.run.Labels;
import cbench.harness.run.Method;
import cbench.harness.run.Privacy;
import cbench.harness.source.Builds;
import cbench.harness.source.Plugins;
import cbench.harness.trial.Deployment;
import cbench.reports.Store;
import cbench.reports.data.Results;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A scenario that is ready to be run, and the way to its report. */
final class Session {
  private final Venue venue;
  private final Plan plan;
  private final Method method;

  /** The end of a run. */
  record Done(Results results, int exitCode) {}

  private interface Measuring {
    Results run() throws IOException;
  }

  Session(Scenario scenario, Plugins plugins, Method method, Venue venue) {
    check(scenario, plugins);
    this.venue = venue;
    this.plan = venue.plan(scenario, plugins.models(), method);
    this.method = method;
    method.check(plan);
  }

  /** What the parser can't know to refuse. */
  static void check(Scenario scenario, Plugins plugins) {
    plugins.checkCalls(scenario);
    Labels.check(scenario);
  }

  Plan plan() {
    return plan;
  }

  Done start(@Nullable Path out, String command) throws IOException {
    Folder.checkFree(out);
    try (var _ = claim()) {
      Folder folder = Folder.create(out, plan.scenario().name());
      build(plan, folder);
      System.err.println(Consent.visible(PlanText.headline(plan)));
      return report(folder, () -> venue.start(plan, folder, method, command));
    }
  }

  Done resume(Folder folder) throws IOException {
    try (var _ = claim()) {
      Results stored = Store.read(folder.path());
      if (method.isDone(stored)) {
        return report(folder, () -> stored);
      }
      build(plan, folder);
      return report(folder, () -> venue.resume(plan, folder, method, stored));
    }
  }

  static void build(Plan plan, Folder folder) throws IOException {
    Builds.run(plan, folder.logs(), Privacy.of(plan.scenario())::text);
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
        results, method.isDone(results) ? Exit.of(plan, results) : Exit.COULD_NOT_MEASURE);
  }
}

package cbench.harness.cli;

import cbench.harness.host.Machine;
import cbench.harness.plan.Models;
import cbench.harness.plan.Plan;
import cbench.harness.run.Folder;
import cbench.harness.run.MachineLock;
import cbench.harness.run.Method;
import cbench.harness.run.Run;
import cbench.reports.Store;
import cbench.reports.data.Results;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A scenario that is ready to be run on this machine, and the way to its report. */
final class Session {
  private final Machine machine = Machine.detect();
  private final Plan plan;
  private final Method method;

  /** The end of a run. */
  record Done(Results results, int exitCode) {}

  private interface Measuring {
    Results run() throws IOException;
  }

  Session(Scenario scenario, Models models, Method method) {
    this.plan = Plan.of(scenario, models, machine);
    this.method = method;
    method.driver().check(plan);
  }

  Plan plan() {
    return plan;
  }

  Done start(@Nullable Path out, String command) throws IOException {
    Folder.checkFree(out);
    Run.checkInstalled(plan);
    method.driver().install();
    try (var _ = new MachineLock()) {
      Folder folder = Folder.create(out, plan.scenario().name());
      System.err.println(Consent.visible(PlanText.headline(plan)));
      return report(folder, () -> new Run(plan, machine, folder, method).start(command));
    }
  }

  Done resume(Folder folder) throws IOException {
    Run.checkInstalled(plan);
    method.driver().install();
    try (var _ = new MachineLock()) {
      Results stored = Store.read(folder.path());
      return report(
          folder,
          () ->
              method.isDone(stored)
                  ? stored
                  : new Run(plan, machine, folder, method).resume(stored));
    }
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
    Runtime.getRuntime().removeShutdownHook(hint);
    ReportCommand.draw(folder.path(), results);
    return new Done(
        results, method.isDone(results) ? Exit.of(plan, results) : Exit.COULD_NOT_MEASURE);
  }
}

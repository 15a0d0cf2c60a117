package cbench.harness.cli;

import cbench.harness.host.Machine;
import cbench.harness.plan.Models;
import cbench.harness.plan.Plan;
import cbench.harness.run.Folder;
import cbench.harness.run.MachineLock;
import cbench.harness.run.Run;
import cbench.reports.Store;
import cbench.reports.data.Results;
import cbench.scenarios.Contender;
import cbench.scenarios.Scenario;
import cbench.scenarios.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scenario that is ready to be run on this machine, and the way to its report. */
final class Session {
  private final Machine machine = Machine.detect();
  private final Plan plan;

  /** The end of a run. */
  record Done(Results results, int exitCode) {}

  private interface Measuring {
    Results run() throws IOException;
  }

  Session(Scenario scenario, Models models) {
    plan = Plan.of(scenario, models, machine);
  }

  /** What in a scenario could run other code or reach another host, a line for each. */
  static List<String> powers(Scenario scenario) {
    var powers = new LinkedHashSet<String>();
    for (Variant variant : scenario.variants()) {
      for (Contender contender : variant.contenders()) {
        contender.jvm().forEach(flag -> powers.add(contender.name() + ": JVM flag " + flag));
        if (contender.java() != null) {
          powers.add(contender.name() + ": the JDK in " + contender.java());
        }
        contender.options().values().stream()
            .filter(value -> value.contains(":"))
            .forEach(address -> powers.add(contender.name() + ": connects to " + address));
      }
    }
    return List.copyOf(powers);
  }

  Plan plan() {
    return plan;
  }

  Done start(@Nullable Path out, String command) throws IOException {
    Folder.checkFree(out);
    Run.checkInstalled(plan);
    try (var _ = new MachineLock()) {
      Folder folder = Folder.create(out, plan.scenario().name());
      System.err.println(PlanText.headline(plan));
      return report(folder, () -> new Run(plan, machine, folder).start(command));
    }
  }

  Done resume(Folder folder) throws IOException {
    Run.checkInstalled(plan);
    try (var _ = new MachineLock()) {
      Results stored = Store.read(folder.path());
      return report(
          folder, () -> stored.complete() ? stored : new Run(plan, machine, folder).resume(stored));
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
    return new Done(results, Exit.of(plan, results));
  }
}

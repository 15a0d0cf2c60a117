package cbench.harness.cli;

import cbench.harness.doctor.Diagnosis;
import cbench.harness.doctor.Examiner;
import cbench.harness.doctor.Finding;
import cbench.harness.os.MachineLock;
import cbench.harness.session.ExitCode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;

@Command(name = "doctor", description = "Says what this machine can measure, and how noisy it is.")
final class DoctorCommand implements Callable<Integer> {
  @Override
  public Integer call() throws IOException {
    List<Finding> findings;
    try (var _ = new MachineLock()) {
      findings = Diagnosis.of(Examiner.examine());
    }
    Help.TextTable table = ListCommand.table(24);
    for (Finding finding : findings) {
      String remedy = finding.remedy();
      table.addRowValues((remedy == null ? "ok    " : "NOTE  ") + finding.topic(), finding.value());
      if (remedy != null) {
        table.addRowValues("", remedy);
      }
    }
    long problems = findings.stream().filter(finding -> finding.remedy() != null).count();
    System.out.print(table);
    System.out.println(
        problems == 0
            ? "\nNothing stands in the way of measuring."
            : "\ncbench runs here, with the limits noted above.");
    return ExitCode.TRUSTWORTHY;
  }
}

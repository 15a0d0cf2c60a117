package cbench.harness.cli;

import cbench.harness.Installation;
import cbench.harness.channel.RoleServer;
import cbench.harness.rig.Rig;
import cbench.harness.session.ExitCode;
import cbench.harness.slurm.SlurmJob;
import cbench.harness.slurm.SlurmWorker;
import cbench.harness.supervisor.Supervisor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The hidden command that another cbench starts through ssh or srun, and calls over stdin. */
@Command(name = "role", hidden = true)
final class RoleCommand implements Callable<Integer> {
  enum Role {
    SUPERVISOR,
    RIG,
    NODE
  }

  @Parameters(index = "0")
  private Role role = Role.SUPERVISOR;

  @Parameters(index = "1..*")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    switch (role) {
      case SUPERVISOR -> Supervisor.main(new String[0]);
      case NODE -> RoleServer.serve(Map.of(SlurmJob.class, new SlurmWorker()));
      case RIG -> {
        // It needs the optimising compiler and a heap of its own, which this JVM lacks.
        return Installation.child(Rig.command(arguments)).inheritIO().start().waitFor();
      }
    }
    return ExitCode.TRUSTWORTHY;
  }
}

package cbench.harness.slurm;

import cbench.harness.run.Driver;
import cbench.harness.run.ResultsWriter;
import cbench.harness.schedule.TrialGroup;
import cbench.harness.supervisor.Host;
import cbench.results.Environment;
import cbench.results.Results;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The role of a Slurm job, which runs all other roles on the node that it was given. */
public interface SlurmJob {
  /** What a node needs to know about a run. Its paths are the same on every node. */
  record Order(
      Map<String, Object> scenario, @Nullable String folder, List<String> plugins, Driver driver) {}

  Host.Facts facts();

  /** Returns the node's name, which is shown as progress and never stored. */
  String name();

  /** Refuses if the node lacks something that the run needs. */
  Environment environment(Order order) throws IOException;

  /** Returns once all of the group's trials have ended. */
  List<ResultsWriter.Finished> take(Order order, Results soFar, TrialGroup group)
      throws IOException;
}

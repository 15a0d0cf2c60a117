package cbench.harness.slurm;

import cbench.harness.host.Host;
import cbench.harness.plan.Portion;
import cbench.harness.run.Driver;
import cbench.harness.run.Logbook;
import cbench.results.Environment;
import cbench.results.Results;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The role that a Slurm job plays: a whole bench, on the node that it was given. */
public interface Node {
  /** A run as a node needs to know it. Its paths are the same on every node. */
  record Order(
      Map<String, Object> scenario, @Nullable String folder, List<String> plugins, Driver driver) {}

  Host.Facts facts();

  /** For progress alone. */
  String name();

  /** Refuses if the node lacks something that the run needs. */
  Environment environment(Order order) throws IOException;

  /** Returns once all of the portion's trials have ended. */
  List<Logbook.Finished> take(Order order, Results soFar, Portion portion) throws IOException;
}

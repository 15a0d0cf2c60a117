package cbench.models.external;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Need;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Queueing;
import cbench.api.Resource;
import cbench.models.options.SliceOption;
import java.util.List;

/** Describes the server in {@code models/external/node}. */
public final class Node implements Model {
  private static final Need NODE =
      new Need(
          "NODE_PROGRAM",
          List.of("node", "nodejs"),
          "apt install nodejs, dnf install nodejs, or brew install node");

  @Override
  public Description describe() {
    return new Description(
        "node",
        "An async handler on the HTTP server of the installed Node.js.",
        List.of(
            Option.count(
                "processes", "1", "Processes, each with one event loop; several make a cluster"),
            SliceOption.OPTION,
            Option.choice(
                "yield",
                "How a sliced step lets go: by setImmediate or by process.nextTick",
                "immediate",
                "next-tick")),
        ExternalServer.unsupported("JavaScript", ExternalServer.CONCURRENT));
  }

  @Override
  public List<Resource> resources(Options options) {
    // The loop runs what nextTick has queued before it looks at any socket.
    Queueing queueing =
        options.is("yield", "immediate") ? SliceOption.queueing(options) : Queueing.FIFO;
    return List.of(
        Resource.neverWaiting("event loops", options.count("processes"))
            .sizedBy("processes")
            .queued(queueing)
            .byConnection());
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(26, 21, 4);
  }

  @Override
  public Launch launch(Options options) {
    String processes = Integer.toString(options.count("processes"));
    // NODE_OPTIONS would change the server's flags unseen.
    var command =
        List.of(
            "env",
            "-u",
            "NODE_OPTIONS",
            "${NODE_PROGRAM}",
            "server.mjs",
            processes,
            Double.toString(SliceOption.nanos(options) / 1e6),
            options.text("yield"));
    return ExternalServer.launch("node", List.of("server.mjs"), command, NODE);
  }
}

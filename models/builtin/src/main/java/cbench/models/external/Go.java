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
import cbench.api.Step;
import java.util.List;
import java.util.Set;

/** Describes the server in {@code models/external/go}. */
public final class Go implements Model {
  private static final Need GO =
      new Need(
          "GO_PROGRAM",
          List.of("go", "/usr/local/go/bin/go"),
          "apt install golang-go, dnf install golang, or brew install go");

  /** Go's scheduler preempts a goroutine that has run for this long. */
  private static final long SLICE_NANOS = 10_000_000;

  @Override
  public Description describe() {
    return new Description(
        "go",
        "A goroutine for each connection runs blocking code on the installed Go's net/http.",
        List.of(
            Option.count("procs", "1/core", "Goroutines that can compute at once, as GOMAXPROCS")),
        ExternalServer.unsupported("Go", ExternalServer.CONCURRENT));
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of(
        Resource.perBranch("processors", options.count("procs"), Set.of(Step.Kind.CPU))
            .sizedBy("procs")
            .queued(Queueing.FIFO.withSlice(SLICE_NANOS)));
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(19, 14, 8);
  }

  @Override
  public Launch launch(Options options) {
    return ExternalServer.launch(
            "go",
            List.of("start.sh", "server.go"),
            List.of("sh", "start.sh", "" + options.count("procs")),
            GO)
        .withLimit("listen backlog", "the kernel's limit");
  }
}

package cbench.models.frameworks;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Resource;
import java.util.List;

/** Describes the server in {@code models/frameworks/netty}. */
public final class Netty implements Model {
  /** Since JDK 25, Netty uses its faster buffers only with this flag. */
  static final String FAST_BUFFERS = "--sun-misc-unsafe-memory-access=allow";

  @Override
  public Description describe() {
    return new Description(
        "netty",
        "A handler on Netty's HTTP server, with a Netty client for the backend.",
        Option.count("loops", "1/core", "Event loops"),
        Option.choice(
            "transport",
            "How the loops do I/O; only nio runs outside Linux",
            "epoll",
            "nio",
            "io_uring"));
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of(
        Resource.neverWaiting("event loops", options.count("loops"))
            .sizedBy("loops")
            .byConnection());
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(6, 9, 4);
  }

  @Override
  public Launch launch(Options options) {
    return Launch.of("models/frameworks/netty", "cbench.netty.NettyMain")
        .withJvmFlags(List.of(FAST_BUFFERS));
  }
}

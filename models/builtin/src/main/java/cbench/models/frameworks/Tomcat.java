package cbench.models.frameworks;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Resource;
import cbench.models.VirtualThreads;
import java.util.List;

/** Describes the server in {@code models/frameworks/tomcat}. */
public final class Tomcat implements Model {

  @Override
  public Description describe() {
    return new Description(
        "tomcat",
        "A blocking servlet on embedded Tomcat.",
        Option.count(
            "threads",
            "200",
            "Threads in the pool, or a virtual thread for each request",
            "virtual"));
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of(
        options.is("threads", "virtual")
            ? VirtualThreads.carriers(options.cores())
            : Resource.heldWhileWriting("threads", options.count("threads")).sizedBy("threads"));
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(32, 11, 14);
  }

  @Override
  public Launch launch(Options options) {
    return withThreads(Launch.of("models/frameworks/tomcat", "cbench.tomcat.TomcatMain"), options);
  }

  static Launch withThreads(Launch launch, Options options) {
    return options.is("threads", "virtual")
        ? VirtualThreads.withCarriers(launch, options.cores())
        : launch;
  }
}

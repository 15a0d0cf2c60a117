package cbench.models.frameworks;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Resource;
import cbench.api.Step;
import java.util.List;
import java.util.Set;

/** Describes the server in {@code models/frameworks/spring-webflux}. */
public final class SpringWebflux implements Model {
  /** This is Reactor's default. */
  private static final int ELASTIC_THREADS_PER_CORE = 10;

  @Override
  public Description describe() {
    return new Description(
        "spring-webflux",
        "A controller that returns a Mono, on Spring Boot with WebFlux and Reactor Netty.",
        Option.count("loops", "1/core", "Event loops, shared by the server and its clients"));
  }

  @Override
  public List<Resource> resources(Options options) {
    Set<Step.Kind> blocking = Step.Kind.alwaysBlocking();
    blocking.remove(Step.Kind.SQL); // R2DBC does not block.
    return List.of(
        Resource.perBranch("event loops", options.count("loops"), Set.of(Step.Kind.CPU))
            .sizedBy("loops")
            .byConnection(),
        Resource.perBranch("boundedElastic threads", elasticThreads(options), blocking));
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(40, 15, 4);
  }

  @Override
  public Launch launch(Options options) {
    return Launch.of("models/frameworks/spring-webflux", "cbench.spring.webflux.WebfluxApplication")
        .withJvmFlags(
            List.of(
                "-Dreactor.netty.ioWorkerCount=" + options.count("loops"),
                "-Dreactor.schedulers.defaultBoundedElasticSize=" + elasticThreads(options),
                Netty.FAST_BUFFERS))
        .withLimit("boundedElastic threads", Integer.toString(elasticThreads(options)));
  }

  private static int elasticThreads(Options options) {
    return ELASTIC_THREADS_PER_CORE * options.cores();
  }
}

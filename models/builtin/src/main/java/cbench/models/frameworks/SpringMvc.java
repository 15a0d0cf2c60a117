package cbench.models.frameworks;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Resource;
import java.util.List;
import java.util.Map;

/** Describes the server in {@code models/frameworks/spring-mvc}, whose threads are Tomcat's. */
public final class SpringMvc implements Model {
  private final Tomcat tomcat = new Tomcat();

  @Override
  public Description describe() {
    return new Description(
        "spring-mvc",
        "A blocking controller on Spring Boot, with Spring MVC and Tomcat.",
        tomcat.describe().options(),
        Map.of());
  }

  @Override
  public List<Resource> resources(Options options) {
    return tomcat.resources(options);
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(49, 12, 20);
  }

  @Override
  public Launch launch(Options options) {
    Launch launch =
        Launch.of("models/frameworks/spring-mvc", "cbench.spring.mvc.MvcApplication")
            // This puts Tomcat's working folders in the server's own, which is deleted afterwards.
            .withJvmFlags(List.of("-Djava.io.tmpdir=."));
    return Tomcat.withThreads(launch, options);
  }
}

package cbench.spring;

import cbench.runtime.Lifetime;
import cbench.runtime.Startup;
import java.net.InetSocketAddress;
import java.util.stream.Stream;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;

/** Starts an application as cbench starts any server. Spring Boot opens the port last. */
public final class Boot {
  private Boot() {}

  /** Runs with {@code properties}, each {@code name=value}, which override the environment. */
  public static void run(Class<?> configuration, String... properties) {
    Lifetime.bindToStdin();
    InetSocketAddress address = Startup.listenAddress();
    Stream<String> common =
        Stream.of(
            "server.address=" + address.getAddress().getHostAddress(),
            "server.port=" + address.getPort());
    var application = new SpringApplication(configuration);
    application.setBannerMode(Banner.Mode.OFF);
    // Spring's shutdown hook would wait for the requests in progress.
    application.setRegisterShutdownHook(false);
    try {
      application.run(
          Stream.concat(common, Stream.of(properties)).map("--"::concat).toArray(String[]::new));
    } catch (RuntimeException e) {
      Lifetime.fail(e);
    }
  }
}

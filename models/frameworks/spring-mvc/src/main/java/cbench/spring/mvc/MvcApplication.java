package cbench.spring.mvc;

import cbench.api.Interpreter;
import cbench.api.Launch;
import cbench.api.Options;
import cbench.runtime.Startup;
import cbench.runtime.server.Router;
import cbench.runtime.steps.BlockingInterpreter;
import cbench.spring.Boot;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.context.annotation.Bean;

/** Runs Spring Boot with its defaults, apart from the limits in {@code application.properties}. */
@SpringBootApplication(proxyBeanMethods = false)
public final class MvcApplication {

  public static void main(String[] args) {
    Options options = Startup.options(args);
    Boot.run(
        MvcApplication.class,
        options.is("threads", "virtual")
            ? "spring.threads.virtual.enabled=true"
            : "server.tomcat.threads.max=" + options.count("threads"),
        "server.tomcat.accept-count=" + Launch.BACKLOG,
        "server.max-http-request-header-size=" + Router.MAX_HEAD_BYTES);
  }

  @Bean
  Interpreter interpreter(@Value("${spring.threads.virtual.enabled:false}") boolean virtual) {
    return virtual
        ? new BlockingInterpreter(Thread::startVirtualThread, 0)
        : new BlockingInterpreter();
  }

  @Bean
  TomcatConnectorCustomizer sendBuffer() {
    return connector ->
        Startup.sendBuffer()
            .ifPresent(bytes -> connector.setProperty("socket.txBufSize", "" + bytes));
  }
}

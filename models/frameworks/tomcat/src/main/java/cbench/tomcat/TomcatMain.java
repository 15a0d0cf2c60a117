package cbench.tomcat;

import cbench.api.Interpreter;
import cbench.api.Launch;
import cbench.api.Options;
import cbench.runtime.Lifetime;
import cbench.runtime.Startup;
import cbench.runtime.server.Router;
import cbench.runtime.steps.BlockingInterpreter;
import java.nio.file.Path;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.tomcat.util.threads.VirtualThreadExecutor;

/** Runs Tomcat with its defaults, apart from the limits that the other servers do not have. */
public final class TomcatMain {
  private static final int UNLIMITED = -1;

  private TomcatMain() {}

  public static void main(String[] args) throws LifecycleException {
    Lifetime.bindToStdin();
    FatalLog.install();
    Options options = Startup.options(args);

    Http11NioProtocol http = protocol();
    Interpreter steps;
    if (options.is("threads", "virtual")) {
      http.setExecutor(new VirtualThreadExecutor("request-"));
      steps = new BlockingInterpreter(Thread::startVirtualThread, 0);
    } else {
      http.setMaxThreads(options.count("threads"));
      http.setMinSpareThreads(Math.min(http.getMinSpareThreads(), options.count("threads")));
      steps = new BlockingInterpreter();
    }
    var connector = new Connector(http);
    connector.setPort(Startup.listenAddress().getPort());
    connector.setProperty("bindOnInit", "false");
    connector.setThrowOnFailure(true);

    var tomcat = new Tomcat();
    tomcat.setBaseDir(Path.of("tomcat").toAbsolutePath().toString());
    tomcat.setConnector(connector);
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "work", new WorkServlet(steps)).setLoadOnStartup(1);
    context.addServletMappingDecoded("/", "work");
    tomcat.start();
    tomcat.getServer().await();
  }

  /** By default Tomcat takes 8,192 connections, of 100 requests each, with a backlog of 100. */
  private static Http11NioProtocol protocol() {
    var http = new Http11NioProtocol();
    http.setAddress(Startup.listenAddress().getAddress());
    http.setTcpNoDelay(true);
    Startup.sendBuffer().ifPresent(bytes -> http.setProperty("socket.txBufSize", "" + bytes));
    http.setAcceptCount(Launch.BACKLOG);
    http.setMaxConnections(UNLIMITED);
    http.setMaxKeepAliveRequests(UNLIMITED);
    http.setConnectionTimeout(UNLIMITED);
    http.setKeepAliveTimeout(UNLIMITED);
    http.setMaxHttpRequestHeaderSize(Router.MAX_HEAD_BYTES);
    return http;
  }
}

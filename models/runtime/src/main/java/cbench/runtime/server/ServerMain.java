package cbench.runtime.server;

import cbench.api.Description;
import cbench.api.HostedModel;
import cbench.api.Model;
import cbench.api.Options;
import cbench.runtime.Lifetime;
import cbench.runtime.Startup;
import java.util.ServiceLoader;

/** The main class of every {@link HostedModel}. It takes {@code MODEL CORES option=value ...}. */
public final class ServerMain {
  private ServerMain() {}

  public static void main(String[] args) throws Exception {
    Lifetime.bindToStdin();
    HostedModel model = find(args[0]);
    Description description = model.describe();
    Options given = Startup.options(args);
    Options options = Options.of(description, given.values(), given.cores());
    model.serve(new ServerHost(options, new Router(description.unsupported())));
  }

  private static HostedModel find(String name) {
    for (Model model : ServiceLoader.load(Model.class)) {
      if (model instanceof HostedModel hosted && model.describe().name().equals(name)) {
        return hosted;
      }
    }
    throw new IllegalArgumentException("no model named " + name + " runs on the shared runtime");
  }
}

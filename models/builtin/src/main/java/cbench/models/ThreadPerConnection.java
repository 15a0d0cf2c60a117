package cbench.models;

import cbench.api.Description;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Interpreter;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Resource;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.List;

/** The oldest model: each connection has a thread of its own for as long as it lasts. */
public final class ThreadPerConnection implements HostedModel {

  @Override
  public void serve(Host host) throws IOException {
    Interpreter steps = host.interpreter();
    while (true) {
      SocketChannel client = host.accept();
      Thread.ofPlatform().start(() -> host.converse(client, steps));
    }
  }

  @Override
  public Description describe() {
    return new Description(
        "thread-per-connection", "A new platform thread for each connection blocks on its I/O.");
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of();
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(20, 6, 0);
  }
}

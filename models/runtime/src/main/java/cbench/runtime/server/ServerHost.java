package cbench.runtime.server;

import cbench.api.AsyncBackend;
import cbench.api.AsyncInterpreter;
import cbench.api.EventLoop;
import cbench.api.Host;
import cbench.api.Interpreter;
import cbench.api.Launch;
import cbench.api.Options;
import cbench.api.Placement;
import cbench.runtime.Startup;
import cbench.runtime.steps.BlockingInterpreter;
import cbench.runtime.steps.StagedInterpreter;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The runtime's implementation of {@link Host}. */
final class ServerHost implements Host {
  private final Options options;
  private final Router router;
  private final Optional<Integer> sendBuffer = Startup.sendBuffer();
  private @Nullable ServerSocketChannel listener;

  ServerHost(Options options, Router router) {
    this.options = options;
    this.router = router;
  }

  @Override
  public Options options() {
    return options;
  }

  @Override
  public SocketChannel accept() throws IOException {
    SocketChannel client = listener().accept();
    client.setOption(StandardSocketOptions.TCP_NODELAY, true);
    if (sendBuffer.isPresent()) {
      client.setOption(StandardSocketOptions.SO_SNDBUF, sendBuffer.get());
    }
    return client;
  }

  private synchronized ServerSocketChannel listener() throws IOException {
    if (listener == null) {
      HttpCodec.load(router);
      InetSocketAddress address = Startup.listenAddress();
      boolean ipv6 = address.getAddress() instanceof Inet6Address;
      listener =
          ServerSocketChannel.open(
                  ipv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET)
              .bind(address, Launch.BACKLOG);
    }
    return listener;
  }

  @Override
  public void converse(SocketChannel client, Interpreter handler) {
    BlockingConnection.converse(client, router, handler);
  }

  @Override
  public EventLoop eventLoop() {
    return new SelectorLoop(router);
  }

  @Override
  public Interpreter interpreter() {
    return new BlockingInterpreter();
  }

  @Override
  public Interpreter interpreter(Executor branches, long sliceNanos) {
    return new BlockingInterpreter(branches, sliceNanos);
  }

  @Override
  public AsyncInterpreter asyncInterpreter(AsyncBackend backend, Placement placement) {
    return new StagedInterpreter(backend, placement);
  }

  @Override
  public void page(String path, UnaryOperator<String> page) {
    router.add(path, page);
  }
}

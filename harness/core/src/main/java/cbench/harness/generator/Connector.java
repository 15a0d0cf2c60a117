package cbench.harness.generator;

import cbench.harness.CannotMeasure;
import cbench.harness.io.ClientSocket;
import cbench.harness.io.Loop;
import cbench.harness.io.TlsSocket;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.RequestMix;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/** Opens connections to each of the target's addresses in turn. It looks the name up once. */
final class Connector {
  /** The time in which an address must accept a connection to get a share of the load. */
  private static final int PROBE_MILLIS = 1_000;

  private final List<InetSocketAddress> addresses;
  private final AtomicInteger turn = new AtomicInteger();
  private final String serverName;
  private final @Nullable SslContext tls;
  private final int timeoutMillis;
  private final boolean slow;

  Connector(LoadSpec spec, List<InetAddress> candidates) {
    LoadSpec.Target target = spec.target();
    RequestMix mix = target.mix();
    slow = mix != null && mix.readsSlowly();
    timeoutMillis = Math.clamp(spec.timing().timeoutNanos() / 1_000_000, 3_000, Integer.MAX_VALUE);
    addresses =
        accepting(candidates.stream().map(ip -> new InetSocketAddress(ip, target.port())).toList());
    serverName = target.serverName().replaceAll("[\\[\\]]", "");
    SslContext context = target.https() ? target.tls().context(serverName) : null;
    if (context != null) {
      Cleaner.create().register(this, () -> ReferenceCountUtil.release(context));
    }
    tls = context;
  }

  static Connector of(LoadSpec spec) {
    try {
      return new Connector(spec, List.of(InetAddress.getAllByName(spec.target().host())));
    } catch (UnknownHostException e) {
      throw new CannotMeasure("cannot connect: the host's name has no address", e);
    }
  }

  /** Starts to connect. The listener hears of the outcome later, never inside this call. */
  Connection connect(Loop loop, Connection.Listener listener) {
    InetSocketAddress address =
        addresses.get(Math.floorMod(turn.getAndIncrement(), addresses.size()));
    var connection = new Connection(address.getAddress(), listener);
    ClientSocket.Handler handler = connection;
    if (tls != null) {
      SSLEngine engine = tls.newEngine(ByteBufAllocator.DEFAULT, serverName, address.getPort());
      handler = new TlsSocket(loop, engine, timeoutMillis, connection);
    }
    loop.connect(new ClientSocket.Options(address, timeoutMillis, slow), handler);
    return connection;
  }

  /** Returns the addresses that accept, or else the first, whose failure will then say why. */
  private static List<InetSocketAddress> accepting(List<InetSocketAddress> all) {
    List<InetSocketAddress> accepting =
        all.size() == 1
            ? all
            : all.stream()
                .distinct()
                .gather(Gatherers.mapConcurrent(all.size(), Connector::probe))
                .flatMap(Optional::stream)
                .toList();
    return accepting.isEmpty() ? all.subList(0, 1) : accepting;
  }

  private static Optional<InetSocketAddress> probe(InetSocketAddress address) {
    try (var socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(address, PROBE_MILLIS);
      return Optional.of(address);
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}

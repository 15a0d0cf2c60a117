package cbench.harness.generator;

import cbench.harness.CannotMeasure;
import cbench.harness.io.ChannelSocket;
import cbench.harness.io.Loop;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.RequestMix;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.unix.IntegerUnixChannelOption;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Opens connections to each of the target's addresses in turn. It looks the name up once. */
final class Connector {
  /** The time in which an address must accept a connection to get a share of the load. */
  private static final int PROBE_MILLIS = 1_000;

  /** Netty's reads grow only to 64 kB, which takes more of them for a large response. */
  private static final AdaptiveRecvByteBufAllocator LARGE_READS =
      new AdaptiveRecvByteBufAllocator(512, 2048, 256 * 1024);

  private static final int SLOW_RECEIVE_BUFFER = 8 * 1024;

  /**
   * A server's send buffer is sized by the segment, which on loopback is so large that it would
   * take megabytes for a slow client without waiting. This is Linux's TCP_MAXSEG.
   */
  private static final ChannelOption<Integer> SEGMENT_SIZE =
      new IntegerUnixChannelOption("TCP_MAXSEG", 6, 2);

  private static final int ETHERNET_SEGMENT = 1460;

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
    tls = target.https() ? target.tls().context(serverName) : null;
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
    if (tls == null && !slow && loop.connectsDirectly()) {
      loop.connect(address, timeoutMillis, connection);
      return connection;
    }
    var pipeline =
        new ChannelInitializer<>() {
          @Override
          protected void initChannel(Channel channel) {
            if (tls != null) {
              SslHandler handler = tls.newHandler(channel.alloc(), serverName, address.getPort());
              handler.setHandshakeTimeoutMillis(timeoutMillis);
              channel.pipeline().addLast(handler);
            }
            channel.pipeline().addLast(new ChannelSocket(connection, tls != null));
          }
        };
    Bootstrap client = loop.client();
    if (!slow) {
      client.option(ChannelOption.RECVBUF_ALLOCATOR, LARGE_READS);
    } else {
      client
          .option(ChannelOption.SO_RCVBUF, SLOW_RECEIVE_BUFFER)
          .option(SEGMENT_SIZE, ETHERNET_SEGMENT);
    }
    client.option(ChannelOption.CONNECT_TIMEOUT_MILLIS, timeoutMillis).handler(pipeline);
    ChannelFutureListener reportFailure =
        attempt -> {
          if (!attempt.isSuccess()) {
            loop.execute(() -> connection.failed(attempt.cause()));
          }
        };
    var _ = client.connect(address).addListener(reportFailure);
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

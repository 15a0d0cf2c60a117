package cbench.harness.load;

import cbench.harness.CannotMeasure;
import cbench.harness.io.Loop;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Opens connections to a drive's target. The name is looked up once, beforehand. */
final class Dialler {

  private final InetSocketAddress address;
  private final @Nullable SslContext tls;
  private final int timeoutMillis;

  Dialler(Drive drive) {
    Drive.Target target = drive.target();
    timeoutMillis = Math.clamp(drive.timing().timeoutNanos() / 1_000_000, 3_000, Integer.MAX_VALUE);

    try {
      address = choose(InetAddress.getAllByName(target.host()), target.port());
      tls = target.tls() ? tls(target) : null;
    } catch (UnknownHostException | SSLException e) {
      throw new CannotMeasure("cannot reach " + target.host() + ": " + e.getMessage(), e);
    }
  }

  /** The listener hears of the outcome later, never from inside this call. */
  Connection dial(Loop loop, Connection.Listener listener) {
    var connection = new Connection(address.getAddress(), tls != null, listener);
    Bootstrap bootstrap =
        (tls == null ? loop.forgetfulClient() : loop.client())
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, timeoutMillis)
            .handler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    if (tls != null) {
                      SslHandler handler =
                          tls.newHandler(
                              channel.alloc(), address.getHostString(), address.getPort());
                      handler.setHandshakeTimeoutMillis(timeoutMillis);
                      channel.pipeline().addLast(handler);
                    }
                    channel.pipeline().addLast(connection);
                  }
                });
    var _ =
        bootstrap
            .connect(address)
            .addListener(
                outcome -> {
                  if (!outcome.isSuccess()) {
                    loop.execute(() -> connection.fail(outcome.cause()));
                  }
                });
    return connection;
  }

  /** The first address that listens: a server on {@code localhost} may have only one family. */
  static InetSocketAddress choose(InetAddress[] addresses, int port) {
    for (int i = 0; addresses.length > 1 && i < addresses.length; i++) {
      var address = new InetSocketAddress(addresses[i], port);
      try (var socket = new Socket()) {
        socket.connect(address, 3_000);
        return address;
      } catch (IOException _) {
        // If none listens, the first connection will say why.
      }
    }
    return new InetSocketAddress(addresses[0], port);
  }

  private static SslContext tls(Drive.Target target) throws SSLException {
    SslContextBuilder builder = SslContextBuilder.forClient();
    // Left alone, the JDK names a server only if its name has a dot.
    if (target.host().matches("(?i)[a-z]([a-z0-9-]{0,61}[a-z0-9])?")) {
      builder.serverName(new SNIHostName(target.host()));
    }
    if (target.insecure()) {
      builder
          .trustManager(InsecureTrustManagerFactory.INSTANCE)
          .endpointIdentificationAlgorithm(null);
    }
    return builder.build();
  }
}

package cbench.harness.load;

import cbench.harness.CannotMeasure;
import cbench.harness.io.Loop;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Opens connections to a drive's target. The name is looked up once, beforehand. */
final class Dialler {
  private final Drive.Target target;
  private final InetSocketAddress address;
  private final @Nullable SslContext tls;
  private final int timeoutMillis;

  Dialler(Drive drive) {
    target = drive.target();
    timeoutMillis = Math.clamp(drive.timing().timeoutNanos() / 1_000_000, 3_000, Integer.MAX_VALUE);
    try {
      address = new InetSocketAddress(InetAddress.getByName(target.url().getHost()), target.port());
      tls = target.tls() ? tls(target.insecure()) : null;
    } catch (UnknownHostException | SSLException e) {
      throw new CannotMeasure("cannot reach " + target.url().getHost() + ": " + e.getMessage(), e);
    }
  }

  /** The listener hears of the outcome later, never from inside this call. */
  Connection dial(Loop loop, Connection.Listener listener) {
    var connection = new Connection(target, listener);
    Bootstrap bootstrap =
        loop.client()
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, timeoutMillis)
            .handler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    if (tls != null) {
                      channel
                          .pipeline()
                          .addLast(
                              tls.newHandler(
                                  channel.alloc(), address.getHostString(), address.getPort()));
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

  private static SslContext tls(boolean insecure) throws SSLException {
    SslContextBuilder builder = SslContextBuilder.forClient();
    if (insecure) {
      builder
          .trustManager(InsecureTrustManagerFactory.INSTANCE)
          .endpointIdentificationAlgorithm(null);
    }
    return builder.build();
  }
}

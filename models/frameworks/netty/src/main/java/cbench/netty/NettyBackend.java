package cbench.netty;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import cbench.api.AsyncBackend;
import cbench.api.Step;
import cbench.runtime.Startup;
import cbench.runtime.steps.BackendProtocol;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.pool.AbstractChannelPoolHandler;
import io.netty.channel.pool.ChannelPool;
import io.netty.channel.pool.SimpleChannelPool;
import io.netty.handler.codec.LineBasedFrameDecoder;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One loop's pool of backend connections. */
final class NettyBackend implements AsyncBackend {
  private static final int MAX_LINE = 1_024;

  private final ChannelPool pool;

  NettyBackend(EventLoop loop, Transport transport) {
    Bootstrap bootstrap =
        new Bootstrap()
            .group(loop)
            .channel(transport.client())
            .option(ChannelOption.TCP_NODELAY, true)
            .remoteAddress(Startup.backend());
    pool =
        new SimpleChannelPool(
            bootstrap,
            new AbstractChannelPoolHandler() {
              @Override
              public void channelCreated(Channel channel) {
                channel.pipeline().addLast(new LineBasedFrameDecoder(MAX_LINE), new Caller());
              }
            });
  }

  @Override
  public CompletableFuture<Integer> call(int state, Step.Leaf wait) {
    var call = new CompletableFuture<Integer>();
    var acquiring = pool.acquire();
    acquiring.addListener(
        _ -> {
          if (acquiring.isSuccess()) {
            Channel channel = acquiring.getNow();
            channel.pipeline().get(Caller.class).call = call;
            String line = BackendProtocol.call(state, wait) + '\n';
            var _ =
                channel.writeAndFlush(
                    ByteBufUtil.writeAscii(channel.alloc(), line), channel.voidPromise());
          } else {
            call.completeExceptionally(acquiring.cause());
          }
        });
    return call;
  }

  /** Awaits the answer to the one call that its connection carries. */
  private final class Caller extends PeerHandler<ByteBuf> {
    private @Nullable CompletableFuture<Integer> call;

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf line) {
      CompletableFuture<Integer> answered = requireNonNull(call, "the backend sent a line unasked");
      call = null;
      var _ = pool.release(context.channel());
      BackendProtocol.complete(answered, line.toString(US_ASCII));
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      if (call != null) {
        BackendProtocol.complete(call, null);
      }
    }
  }
}

package cbench.harness.io;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.unix.IntegerUnixChannelOption;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A socket at the end of a channel's pipeline. It serves for TLS, for slow clients, and where there
 * is no epoll.
 */
public final class ChannelSocket extends ChannelInboundHandlerAdapter implements ClientSocket {
  /** This is Linux's SO_RCVLOWAT, which a channel without epoll ignores. */
  private static final ChannelOption<Integer> LOW_WATER =
      new IntegerUnixChannelOption("SO_RCVLOWAT", 1, 18);

  private static final int MOST_LOW_WATER = 64 * 1024;
  private static final int RECORD_BYTES = 17 * 1024;

  private final Handler handler;
  private final boolean tls;
  private @Nullable ChannelHandlerContext context;
  private int lowWater = 1;

  /** With {@code tls}, it counts as open once the handshake has ended. */
  public ChannelSocket(Handler handler, boolean tls) {
    this.handler = handler;
    this.tls = tls;
  }

  @Override
  public void write(ByteBuf bytes) {
    ChannelHandlerContext own = requireNonNull(context);
    var _ = own.writeAndFlush(bytes.duplicate(), own.voidPromise());
  }

  /** Reads nothing for this long, and then runs {@code then}. */
  public void pause(long nanos, Runnable then) {
    Channel channel = requireNonNull(context).channel();
    channel.config().setAutoRead(false);
    Runnable resume =
        () -> {
          channel.config().setAutoRead(true);
          then.run();
        };
    var _ = channel.eventLoop().schedule(resume, nanos, TimeUnit.NANOSECONDS);
  }

  @Override
  public void close() {
    var _ = requireNonNull(context).close();
  }

  @Override
  public void handlerAdded(ChannelHandlerContext added) {
    context = added;
  }

  @Override
  public void channelActive(ChannelHandlerContext own) {
    if (!tls) {
      handler.opened(this);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext own, Object event) {
    if (event instanceof SslHandshakeCompletionEvent handshake) {
      if (handshake.isSuccess()) {
        handler.opened(this);
      } else {
        exceptionCaught(own, handshake.cause());
      }
    } else if (event instanceof SslCloseCompletionEvent) {
      // A server may end TLS, and then wait for the client to close the connection.
      close();
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext own, Object message) {
    var buffer = (ByteBuf) message;
    handler.read(buffer.internalNioBuffer(buffer.readerIndex(), buffer.readableBytes()));
    buffer.release();
  }

  /**
   * Asks the kernel not to wake the loop for each TLS record of a long body. The end of the body is
   * still read as it comes.
   */
  @Override
  public void channelReadComplete(ChannelHandlerContext own) {
    // The TLS handler may hold the beginning of one record already.
    int wanted = Math.clamp(handler.awaitedBytes() - RECORD_BYTES, 1, MOST_LOW_WATER);
    if (wanted != lowWater) {
      lowWater = wanted;
      own.channel().config().setOption(LOW_WATER, wanted);
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext own) {
    handler.ended();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext own, Throwable cause) {
    handler.failed(cause);
    close();
  }
}

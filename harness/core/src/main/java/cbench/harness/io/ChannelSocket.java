package cbench.harness.io;

import static java.util.Objects.requireNonNull;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A socket at the end of a channel's pipeline. It serves where there is no epoll. */
final class ChannelSocket extends ChannelInboundHandlerAdapter implements ClientSocket {
  private static final AdaptiveRecvByteBufAllocator READS =
      new AdaptiveRecvByteBufAllocator(512, 2048, READ_BYTES);

  private final Handler handler;
  private @Nullable ChannelHandlerContext context;

  private ChannelSocket(Handler handler) {
    this.handler = handler;
  }

  static void connect(Loop loop, Options options, Handler handler) {
    Bootstrap client =
        loop.client()
            .option(ChannelOption.RECVBUF_ALLOCATOR, READS)
            .option(ChannelOption.SO_RCVBUF, options.slow() ? SLOW_RECEIVE_BYTES : null)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, options.timeoutMillis())
            .handler(new ChannelSocket(handler));
    ChannelFutureListener reportFailure =
        attempt -> {
          if (!attempt.isSuccess()) {
            loop.execute(() -> handler.failed(attempt.cause()));
          }
        };
    var _ = client.connect(options.address()).addListener(reportFailure);
  }

  @Override
  public void write(ByteBuf bytes) {
    ChannelHandlerContext own = requireNonNull(context);
    var _ = own.writeAndFlush(bytes.duplicate(), own.voidPromise());
  }

  @Override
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
  public void channelActive(ChannelHandlerContext own) {
    context = own;
    handler.opened(this);
  }

  @Override
  public void channelRead(ChannelHandlerContext own, Object message) {
    var buffer = (ByteBuf) message;
    handler.read(buffer.internalNioBuffer(buffer.readerIndex(), buffer.readableBytes()));
    buffer.release();
  }

  @Override
  public void channelInactive(ChannelHandlerContext own) {
    handler.ended();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext own, Throwable cause) {
    handler.failed(cause);
    var _ = own.close();
  }
}

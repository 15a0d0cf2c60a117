package cbench.harness.load;

import static java.util.Objects.requireNonNull;

import cbench.harness.io.Loop;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One HTTP/1.1 connection, with at most one request on it at a time. */
final class Connection extends ChannelInboundHandlerAdapter {

  /** Called on the connection's loop. {@code closed} comes once, and last. */
  interface Listener {
    void opened(Connection connection);

    void answered(Connection connection, Exchange exchange, ResponseReader response, long now);

    /** The peer or the network ended it, before it opened or with {@code exchange} under way. */
    void closed(Connection connection, @Nullable Exchange exchange, Cause cause);
  }

  /** No server's keep-alive time is shorter. */
  private static final long LEAST_IDLE_NANOS = 500_000_000;

  /** A close that crossed a request on the wire arrives within a round trip of it. */
  private static final long CROSSING_NANOS = 250_000_000;

  private final Listener listener;
  private final ResponseReader reader = new ResponseReader();
  private final InetAddress address;
  private final boolean tls;
  private @Nullable ChannelHandlerContext context;
  private @Nullable Exchange exchange;
  private boolean opened;
  private boolean closed;
  private boolean once;
  private long heardAt;

  Connection(InetAddress address, boolean tls, Listener listener) {
    this.address = address;
    this.listener = listener;
    this.tls = tls;
  }

  /** Makes it answer for a request that is to be sent once it has opened. */
  void reserve(Exchange exchange) {
    this.exchange = exchange;
  }

  void send(Exchange exchange, RequestWriter writer) {
    this.exchange = exchange;
    once = writer.closes();
    reader.expect(writer.head());
    ChannelHandlerContext context = requireNonNull(this.context);
    var _ = context.writeAndFlush(writer.write(exchange, context.alloc()), context.voidPromise());
  }

  @Nullable Exchange exchange() {
    return exchange;
  }

  /**
   * Whether its end at {@code now} is that of an idle connection, which the server closed just as a
   * request was sent: it had long been quiet, and not a byte came back.
   */
  boolean expiredUnder(long sentAt, long now) {
    return opened && sentAt - heardAt >= LEAST_IDLE_NANOS && now - sentAt <= CROSSING_NANOS;
  }

  InetAddress address() {
    return address;
  }

  boolean hasOpened() {
    return opened;
  }

  boolean isClosed() {
    return closed;
  }

  /** Closes the connection without a word to the listener. */
  void close() {
    closed = true;
    if (context != null) {
      var _ = context.close();
    }
  }

  void fail(Throwable error) {
    fail(Cause.of(error));
  }

  private void fail(Cause cause) {
    if (!closed) {
      close();
      listener.closed(this, exchange, cause);
    }
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    this.context = context;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    if (!tls) {
      open();
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof SslHandshakeCompletionEvent handshake) {
      if (handshake.isSuccess()) {
        open();
      } else {
        fail(handshake.cause());
      }
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    long now = Loop.now();
    heardAt = now;
    var buffer = (ByteBuf) message;
    ByteBuffer bytes = buffer.internalNioBuffer(buffer.readerIndex(), buffer.readableBytes());
    // Not even part of a response may be left over, to be taken for the next request's.
    boolean complete = exchange != null && reader.read(bytes);
    boolean surplus = (complete || exchange == null) && !onlyLineEnds(bytes);
    buffer.release();
    Cause error = reader.error();
    if (error != null) {
      fail(error);
    } else if (surplus) {
      fail(Cause.UNASKED);
    } else if (complete) {
      finish(now);
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (!closed && exchange != null && reader.readEnd()) {
      Exchange done = exchange;
      exchange = null;
      fail(Cause.CLOSED);
      listener.answered(this, done, reader, Loop.now());
    } else {
      fail(Objects.requireNonNullElse(exchange == null ? null : reader.error(), Cause.CLOSED));
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    fail(cause);
  }

  private void open() {
    if (closed) {
      close();
    } else {
      opened = true;
      heardAt = Loop.now();
      listener.opened(this);
    }
  }

  private void finish(long now) {
    Exchange done = requireNonNull(exchange);
    exchange = null;
    if (closed) {
      return;
    }
    if (once || !reader.reusable()) {
      fail(Cause.CLOSED);
    }
    listener.answered(this, done, reader, now);
  }

  private static boolean onlyLineEnds(ByteBuffer bytes) {
    while (bytes.hasRemaining()) {
      byte next = bytes.get();
      if (next != '\r' && next != '\n') {
        return false;
      }
    }
    return true;
  }
}

package cbench.harness.generator;

import static java.util.Objects.requireNonNull;

import cbench.harness.dynamic.ResponseCheck;
import cbench.harness.io.ClientSocket;
import cbench.harness.io.Loop;
import cbench.harness.load.Exchange;
import cbench.harness.load.FailureCause;
import io.netty.buffer.ByteBufAllocator;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One HTTP/1.1 connection, with at most one request on it at a time. */
final class Connection implements ClientSocket.Handler {

  /** Its methods run on the connection's loop, and {@code closed} runs at most once. */
  interface Listener {
    void opened(Connection connection);

    void answered(Connection connection, Exchange exchange, ResponseReader response, long now);

    /** The connection has ended, or failed to open. {@code exchange} is null if it was idle. */
    void closed(Connection connection, @Nullable Exchange exchange, FailureCause cause);
  }

  private final Listener listener;
  private final ResponseReader reader = new ResponseReader();
  private final InetAddress address;
  private @Nullable ClientSocket socket;
  private @Nullable Exchange exchange;
  private boolean opened;
  private boolean closed;
  private boolean once;
  private boolean resendable;
  private long sentAt;
  private long readRate;
  private long readingSince;
  private long bytesRead;

  /** Whether a whole response has come, and its slow client is still reading it. */
  private boolean reading;

  Connection(InetAddress address, Listener listener) {
    this.address = address;
    this.listener = listener;
  }

  /** Takes over the request of a connection that closed, to be sent once this one has opened. */
  void takeOver(Connection closed) {
    exchange = closed.exchange;
    sentAt = closed.sentAt;
  }

  /** Takes the next part of a flow, to be sent once this connection has opened. */
  void hold(Exchange exchange, long now) {
    this.exchange = exchange;
    sentAt = now;
  }

  /** Sends a request for the first time. */
  void send(Exchange exchange, RequestWriter writer, long now) {
    this.exchange = exchange;
    sentAt = now;
    resendable = writer.idempotent();
    write(writer);
  }

  /** Sends the request that it holds. */
  void write(RequestWriter writer) {
    Exchange exchange = requireNonNull(this.exchange);
    once = writer.closes();
    readRate = writer.readRate();
    bytesRead = 0;
    ResponseCheck check = writer.check();
    reader.expect(writer.head(), check == null ? 0 : check.keptBytes());
    requireNonNull(socket).write(writer.write(exchange, ByteBufAllocator.DEFAULT));
  }

  @Nullable Exchange exchange() {
    return exchange;
  }

  /** Returns when its request was first sent. */
  long sentAt() {
    return sentAt;
  }

  /** Whether its request is idempotent, was sent only once, and has had no byte of a response. */
  boolean resendable() {
    return resendable;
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

  /**
   * Closes the connection without telling the listener. One that is still opening closes when it
   * has opened.
   */
  void close() {
    closed = true;
    if (socket != null) {
      socket.close();
    }
  }

  @Override
  public void failed(Throwable error) {
    fail(FailureCause.of(error));
  }

  private void fail(FailureCause cause) {
    if (!closed) {
      close();
      listener.closed(this, exchange, cause);
    }
  }

  @Override
  public void opened(ClientSocket open) {
    socket = open;
    if (closed) {
      close();
    } else {
      opened = true;
      listener.opened(this);
    }
  }

  @Override
  public void read(ByteBuffer bytes) {
    long now = Loop.now();
    resendable = false;
    int size = bytes.remaining();
    // Not even part of a response may be left over, to be taken for the next request's.
    boolean awaited = exchange != null && !reading;
    boolean complete = awaited && reader.read(bytes);
    boolean surplus = (complete || !awaited) && !onlyLineEnds(bytes);
    FailureCause error = reader.error();
    if (error != null) {
      fail(error);
    } else if (surplus) {
      fail(FailureCause.UNASKED);
    } else if (readRate > 0 && awaited) {
      readSlowly(size, complete, now);
    } else if (complete) {
      finish(now);
    }
  }

  @Override
  public long awaitedBytes() {
    return readRate > 0 ? 0 : reader.bodyBytesLeft();
  }

  /** Reads no more until a client at its rate would have taken all that has come. */
  private void readSlowly(int size, boolean complete, long now) {
    readingSince = bytesRead == 0 ? now : readingSince;
    bytesRead += size;
    reading = complete;
    requireNonNull(socket)
        .pause(
            readingSince + Math.round(bytesRead * 1e9 / readRate) - now,
            () -> {
              if (complete) {
                reading = false;
                finish(Loop.now());
              }
            });
  }

  @Override
  public void ended() {
    if (reading) {
      once = true;
    } else if (!closed && exchange != null && reader.readEnd()) {
      Exchange done = exchange;
      exchange = null;
      fail(FailureCause.CLOSED);
      listener.answered(this, done, reader, Loop.now());
    } else {
      FailureCause error = exchange == null ? null : reader.error();
      fail(error == null ? FailureCause.CLOSED : error);
    }
  }

  private void finish(long now) {
    Exchange done = requireNonNull(exchange);
    exchange = null;
    if (closed) {
      return;
    }
    if (once || !reader.reusable()) {
      fail(FailureCause.CLOSED);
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

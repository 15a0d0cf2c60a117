package cbench.harness.io;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelException;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.IoEvent;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoEvent;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.unix.Buffer;
import io.netty.channel.unix.FileDescriptor;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A plain socket on Netty's epoll loop, without a channel. A channel makes seven more system calls
 * for each connection, and a pipeline's work for each read.
 */
final class EpollSocket implements ClientSocket, EpollIoHandle {
  private static final EpollIoOps EVENTS =
      EpollIoOps.EPOLLIN
          .with(EpollIoOps.EPOLLOUT)
          .with(EpollIoOps.EPOLLRDHUP)
          .with(EpollIoOps.EPOLLET);

  /** After this many full reads, other sockets and the timers get their turn. */
  private static final int MOST_READS = 16;

  /** A socket of one family. Netty's own have both, which is slower for IPv4. */
  private static final class OfFamily extends Socket {
    OfFamily(boolean ipv6) {
      super(newSocketStream0(ipv6));
    }
  }

  private final IoEventLoop io;
  private final ByteBuffer readBuffer;
  private final long readAddress;
  private final Handler handler;
  private final Socket socket;
  private final ArrayDeque<ByteBuf> unsent = new ArrayDeque<>(1);
  private @Nullable IoRegistration registration;

  private @Nullable Future<?> timeout;
  private boolean open;

  /** Whether the peer's end of the connection has been reported. */
  private boolean ending;

  private EpollSocket(IoEventLoop io, ByteBuffer readBuffer, Handler handler, Socket socket) {
    this.io = io;
    this.readBuffer = readBuffer;
    this.readAddress = Buffer.memoryAddress(readBuffer);
    this.handler = handler;
    this.socket = socket;
  }

  /** All sockets of a loop can share one direct {@code readBuffer}. */
  static void connect(
      IoEventLoop io,
      ByteBuffer readBuffer,
      InetSocketAddress address,
      int timeoutMillis,
      Handler handler) {
    try {
      new EpollSocket(
              io, readBuffer, handler, new OfFamily(address.getAddress() instanceof Inet6Address))
          .connect(address, timeoutMillis);
    } catch (ChannelException e) {
      io.execute(() -> handler.failed(e));
    }
  }

  private void connect(InetSocketAddress address, int timeoutMillis) {
    try {
      socket.setTcpNoDelay(true);
      socket.connect(address);
      registration = io.register(this).getNow();
      requireNonNull(registration).submit(EVENTS);
      timeout =
          io.schedule(
              () -> fail(new ConnectTimeoutException("connection timed out")),
              timeoutMillis,
              TimeUnit.MILLISECONDS);
    } catch (IOException | UncheckedIOException e) {
      io.execute(() -> fail(e));
    }
  }

  @Override
  public FileDescriptor fd() {
    return socket;
  }

  @Override
  public void handle(IoRegistration own, IoEvent event) {
    try {
      if (!open) {
        if (!socket.finishConnect()) {
          return;
        }
        requireNonNull(timeout).cancel(false);
        open = true;
        handler.opened(this);
      }
      EpollIoOps ready = ((EpollIoEvent) event).ops();
      ending = ready.contains(EpollIoOps.EPOLLRDHUP) || ready.contains(EpollIoOps.EPOLLERR);
      if (ending || ready.contains(EpollIoOps.EPOLLIN)) {
        read();
      }
      flush();
    } catch (IOException e) {
      fail(e);
    }
  }

  /**
   * A read that does not fill the buffer has emptied the socket. No further event comes for an end
   * that has been reported.
   */
  private void read() {
    try {
      for (int reads = 0; socket.isOpen(); reads++) {
        if (reads == MOST_READS) {
          io.execute(() -> read());
          return;
        }
        int length = socket.recvAddress(readAddress, 0, readBuffer.capacity());
        if (length < 0) {
          close();
          handler.ended();
        } else if (length > 0) {
          handler.read(readBuffer.limit(length).position(0));
        }
        if (length == 0 || (length < readBuffer.capacity() && !ending)) {
          return;
        }
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  @Override
  public void write(ByteBuf bytes) {
    unsent.add(bytes);
    try {
      flush();
    } catch (IOException e) {
      io.execute(() -> fail(e));
    }
  }

  private void flush() throws IOException {
    for (ByteBuf first; (first = unsent.peek()) != null && socket.isOpen(); ) {
      ByteBuffer bytes = first.internalNioBuffer(first.readerIndex(), first.readableBytes());
      int sent = socket.sendAddress(Buffer.memoryAddress(bytes), bytes.position(), bytes.limit());
      if (sent == 0) {
        return;
      }
      if (!first.skipBytes(sent).isReadable()) {
        unsent.remove().release();
      }
    }
  }

  private void fail(Throwable error) {
    if (socket.isOpen()) {
      close();
      handler.failed(error);
    }
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException _) {
      // Linux frees the descriptor even then.
    }
    if (timeout != null) {
      timeout.cancel(false);
    }
    if (registration != null) {
      registration.cancel();
    }
    while (!unsent.isEmpty()) {
      unsent.remove().release();
    }
  }
}

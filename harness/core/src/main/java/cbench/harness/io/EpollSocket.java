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
  private static final EpollIoOps READABLE =
      EpollIoOps.EPOLLIN.with(EpollIoOps.EPOLLRDHUP).with(EpollIoOps.EPOLLET);
  private static final EpollIoOps EITHER = READABLE.with(EpollIoOps.EPOLLOUT);

  /** After this many full reads, other sockets and the timers get their turn. */
  private static final int MOST_READS = 16;

  // These are Linux's numbers.
  private static final int SOL_SOCKET = 1;
  private static final int SO_RCVLOWAT = 18;
  private static final int SOL_TCP = 6;
  private static final int TCP_MAXSEG = 2;

  private static final int ETHERNET_SEGMENT = 1460;

  /** For less of a body than this, changing the low-water mark costs more than it saves. */
  private static final int LEAST_LOW_WATER = 16 * 1024;

  private static final int MOST_LOW_WATER = 64 * 1024;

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
  private boolean paused;
  private int lowWater = 1;

  private EpollSocket(IoEventLoop io, ByteBuffer readBuffer, Handler handler, Socket socket) {
    this.io = io;
    this.readBuffer = readBuffer;
    this.readAddress = Buffer.memoryAddress(readBuffer);
    this.handler = handler;
    this.socket = socket;
  }

  /**
   * Connects once the loop has handled its present batch of events. A server on this machine is
   * then woken once for a batch of connections, at a cost to this thread, and not once for each.
   * All sockets of a loop can share one direct {@code readBuffer}.
   */
  static void connect(IoEventLoop io, ByteBuffer readBuffer, Options options, Handler handler) {
    io.execute(
        () -> {
          try {
            var socket = new OfFamily(options.address().getAddress() instanceof Inet6Address);
            new EpollSocket(io, readBuffer, handler, socket).connect(options);
          } catch (ChannelException e) {
            handler.failed(e);
          }
        });
  }

  private void connect(Options options) {
    try {
      socket.setTcpNoDelay(true);
      if (options.slow()) {
        socket.setReceiveBufferSize(SLOW_RECEIVE_BYTES);
        // A server's send buffer is sized by the segment, which on loopback is so large that the
        // buffer would take megabytes without waiting.
        socket.setIntOpt(SOL_TCP, TCP_MAXSEG, ETHERNET_SEGMENT);
      }
      socket.connect(options.address());
      registration = io.register(this).getNow();
      io.execute(() -> awaitOpen(options.timeoutMillis()));
    } catch (IOException | UncheckedIOException e) {
      fail(e);
    }
  }

  /** A handshake with this machine has ended already, and needs no event and no timer. */
  private void awaitOpen(int timeoutMillis) {
    boolean connected = socket.remoteAddress() != null;
    try {
      watch(connected ? READABLE : EITHER);
    } catch (UncheckedIOException e) {
      fail(e);
      return;
    }
    if (connected) {
      opened();
    } else {
      timeout =
          io.schedule(
              () -> fail(new ConnectTimeoutException("connection timed out")),
              timeoutMillis,
              TimeUnit.MILLISECONDS);
    }
  }

  private void opened() {
    cancelTimeout();
    open = true;
    handler.opened(this);
  }

  private void cancelTimeout() {
    if (timeout != null) {
      timeout.cancel(false);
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
        opened();
      }
      EpollIoOps ready = ((EpollIoEvent) event).ops();
      boolean ending = ready.contains(EpollIoOps.EPOLLRDHUP) || ready.contains(EpollIoOps.EPOLLERR);
      if (ending || ready.contains(EpollIoOps.EPOLLIN)) {
        read(ending);
      }
      flush();
    } catch (IOException e) {
      fail(e);
    }
  }

  /**
   * A read that does not fill the buffer has emptied the socket. No further event comes for an end
   * that has been reported, so with {@code ending} it reads up to that.
   */
  private void read(boolean ending) {
    try {
      for (int reads = 0; socket.isOpen() && (ending || !paused); reads++) {
        if (reads == MOST_READS) {
          io.execute(() -> read(ending));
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
          break;
        }
      }
      setLowWater();
    } catch (IOException e) {
      fail(e);
    }
  }

  /**
   * Asks the kernel not to wake the loop for each piece of a long body. The end of the body is
   * still read as it comes.
   */
  private void setLowWater() throws IOException {
    int wanted = Math.clamp(handler.awaitedBytes() - LEAST_LOW_WATER, 1, MOST_LOW_WATER);
    if (wanted != lowWater && socket.isOpen()) {
      lowWater = wanted;
      socket.setIntOpt(SOL_SOCKET, SO_RCVLOWAT, wanted);
    }
  }

  @Override
  public void pause(long nanos, Runnable then) {
    paused = true;
    Runnable resume =
        () -> {
          paused = false;
          then.run();
          read(false);
        };
    var _ = io.schedule(resume, nanos, TimeUnit.NANOSECONDS);
  }

  @Override
  public void write(ByteBuf bytes) {
    try {
      int sent = unsent.isEmpty() ? send(bytes) : 0;
      if (sent < bytes.readableBytes()) {
        unsent.add(bytes.retainedDuplicate().skipBytes(sent));
        watch(EITHER);
      }
    } catch (IOException | UncheckedIOException e) {
      io.execute(() -> fail(e));
    } finally {
      bytes.release();
    }
  }

  private void flush() throws IOException {
    for (ByteBuf first; (first = unsent.peek()) != null; unsent.remove().release()) {
      if (first.skipBytes(send(first)).isReadable()) {
        return;
      }
    }
  }

  /** Returns the bytes that the socket took. If those are not all, an event follows. */
  private int send(ByteBuf bytes) throws IOException {
    ByteBuffer view = bytes.internalNioBuffer(bytes.readerIndex(), bytes.readableBytes());
    return socket.isOpen()
        ? socket.sendAddress(Buffer.memoryAddress(view), view.position(), view.limit())
        : 0;
  }

  private void watch(EpollIoOps events) {
    if (socket.isOpen()) {
      requireNonNull(registration).submit(events);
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
    cancelTimeout();
    if (registration != null) {
      registration.cancel();
    }
    while (!unsent.isEmpty()) {
      unsent.remove().release();
    }
  }
}

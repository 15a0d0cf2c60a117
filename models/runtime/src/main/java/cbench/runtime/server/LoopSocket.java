package cbench.runtime.server;

import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import cbench.runtime.SocketIo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * A non-blocking socket on a loop. Any thread may send; all else happens on the loop. Reading stops
 * while the peer is not taking what was sent.
 */
abstract class LoopSocket {
  final SelectorLoop loop;
  private final SocketChannel channel;
  private final Queue<ByteBuffer> unsent = new ArrayDeque<>(0);
  private boolean paused;
  private boolean ending;

  LoopSocket(SelectorLoop loop, SocketChannel channel) {
    this.loop = loop;
    this.channel = channel;
    try {
      channel.configureBlocking(false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Called when there are bytes to {@link #read}, or the peer has left. */
  abstract void readable() throws IOException;

  /** Called, at least once, after the socket has been closed. */
  abstract void closed();

  final void start() {
    loop.execute(this::advance);
  }

  final void connect(SocketAddress address) {
    try {
      SocketIo.connect(channel, address);
      start();
    } catch (IOException _) {
      loop.execute(this::close);
    }
  }

  final void ready(SelectionKey key) {
    if (!key.isValid()) {
      return;
    }
    if (!key.isReadable()) {
      advance();
      return;
    }
    try {
      readable();
    } catch (IOException _) {
      close();
    }
  }

  /** Returns the bytes received, valid until the loop's next read. Closes at the end of input. */
  final ByteBuffer read() throws IOException {
    ByteBuffer bytes = loop.readBuffer;
    if (!SocketIo.refill(channel, bytes)) {
      close();
    }
    return bytes;
  }

  /** Writes at once if it can, and leaves the rest to the loop. */
  final synchronized void send(ByteBuffer bytes) {
    try {
      if (unsent.isEmpty() && channel.isConnected()) {
        SocketIo.write(channel, bytes);
      }
      if (bytes.hasRemaining()) {
        unsent.add(bytes);
        loop.execute(this::advance);
      }
    } catch (IOException _) {
      loop.execute(this::close);
    }
  }

  /** Shuts the output down once everything queued has been sent. */
  final synchronized void endOutput() {
    ending = true;
    loop.execute(this::advance);
  }

  final void pause(boolean paused) {
    this.paused = paused;
    advance();
  }

  final boolean isOpen() {
    return channel.isOpen();
  }

  final void close() {
    synchronized (this) {
      SocketIo.close(channel);
      unsent.clear();
    }
    closed();
  }

  /** Connects and writes as far as it can without blocking, and registers for the next event. */
  private void advance() {
    try {
      channel.register(loop.selector, channel.finishConnect() ? flush() : OP_CONNECT, this);
    } catch (IOException _) {
      close();
    }
  }

  private synchronized int flush() throws IOException {
    for (ByteBuffer bytes = unsent.peek(); bytes != null; bytes = unsent.peek()) {
      SocketIo.write(channel, bytes);
      if (bytes.hasRemaining()) {
        return OP_WRITE;
      }
      unsent.remove();
    }
    if (ending) {
      channel.shutdownOutput();
    }
    return paused ? 0 : OP_READ;
  }
}

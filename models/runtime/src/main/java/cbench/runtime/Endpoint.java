package cbench.runtime;

import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * A non-blocking socket on a loop. Any thread may send; all else happens on the loop. While the
 * peer is not taking what is sent, nothing more is read from it.
 */
abstract class Endpoint {
  final SelectorLoop loop;
  private final SocketChannel channel;
  private final Queue<ByteBuffer> unsent = new ArrayDeque<>(0);
  private boolean paused;
  private boolean ending;

  Endpoint(SelectorLoop loop, SocketChannel channel) {
    this.loop = loop;
    this.channel = channel;
    try {
      channel.configureBlocking(false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** There are bytes to {@link #read}, or the peer has left. */
  abstract void readable() throws IOException;

  /** The socket has been closed. Called at least once. */
  abstract void closed();

  final void start() {
    loop.execute(this::advance);
  }

  final void connect(SocketAddress address) {
    try {
      Sockets.connect(channel, address);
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

  /** The bytes that have come, valid until the loop's next read. Closes at their end. */
  final ByteBuffer read() throws IOException {
    ByteBuffer bytes = loop.readBuffer();
    if (!Sockets.refill(channel, bytes)) {
      close();
    }
    return bytes;
  }

  /** Writes at once if it can, and leaves the rest to the loop. */
  final synchronized void send(ByteBuffer bytes) {
    try {
      if (unsent.isEmpty() && channel.isConnected()) {
        channel.write(bytes);
      }
      if (bytes.hasRemaining()) {
        unsent.add(bytes);
        loop.execute(this::advance);
      }
    } catch (IOException _) {
      loop.execute(this::close);
    }
  }

  /** Tells the peer, after what has been sent, that nothing follows. */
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
      Sockets.close(channel);
      unsent.clear();
    }
    closed();
  }

  /** Gets as far as it can with connecting and writing, and then listens for what comes next. */
  private void advance() {
    try {
      channel.register(loop.selector(), channel.finishConnect() ? flush() : OP_CONNECT, this);
    } catch (IOException _) {
      close();
    }
  }

  private synchronized int flush() throws IOException {
    for (ByteBuffer bytes = unsent.peek(); bytes != null; bytes = unsent.peek()) {
      channel.write(bytes);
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

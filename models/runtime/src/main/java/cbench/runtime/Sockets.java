package cbench.runtime;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** What every user of a socket does alike. */
final class Sockets {
  private Sockets() {}

  /** An unconnected TCP socket. Failing to get one is the server's fault, so it is unchecked. */
  static SocketChannel open() {
    try {
      return SocketChannel.open().setOption(StandardSocketOptions.TCP_NODELAY, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Running out of local ports is unchecked too. */
  static void connect(SocketChannel channel, SocketAddress address) throws IOException {
    try {
      channel.connect(address);
    } catch (BindException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Replaces the buffer's bytes with the next ones from the peer; false at their end. */
  static boolean refill(SocketChannel channel, ByteBuffer bytes) throws IOException {
    int count = channel.read(bytes.clear());
    bytes.flip();
    return count >= 0;
  }

  static void writeAll(SocketChannel blocking, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      blocking.write(bytes);
    }
  }

  static void close(Closeable closeable) {
    try {
      closeable.close();
    } catch (IOException _) {
      // The descriptor is released all the same.
    }
  }
}

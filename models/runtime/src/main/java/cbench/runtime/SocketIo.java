package cbench.runtime;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** The socket operations that the blocking and non-blocking connections share. */
public final class SocketIo {
  private static final int MOST_BYTES_AT_ONCE = 64 * 1024;

  private SocketIo() {}

  /** Opens an unconnected TCP socket. A failure is the server's own fault, so it is unchecked. */
  public static SocketChannel open() {
    try {
      return SocketChannel.open().setOption(StandardSocketOptions.TCP_NODELAY, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Connects the socket. Running out of local ports is the server's fault, so it is unchecked. */
  public static void connect(SocketChannel channel, SocketAddress address) throws IOException {
    try {
      channel.connect(address);
    } catch (BindException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Replaces the buffer's bytes with the peer's next ones. Returns false at the end of input. */
  public static boolean refill(SocketChannel channel, ByteBuffer bytes) throws IOException {
    int count = channel.read(bytes.clear());
    bytes.flip();
    return count >= 0;
  }

  public static void writeAll(SocketChannel blocking, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      write(blocking, bytes);
    }
  }

  /**
   * Writes until the socket takes no more. The JDK copies all that it is offered before each write,
   * so a large response is offered in pieces.
   */
  public static void write(SocketChannel channel, ByteBuffer bytes) throws IOException {
    int end = bytes.limit();
    try {
      do {
        channel.write(bytes.limit(Math.min(end, bytes.position() + MOST_BYTES_AT_ONCE)));
      } while (!bytes.hasRemaining() && bytes.limit() < end);
    } finally {
      bytes.limit(end);
    }
  }

  public static void close(Closeable closeable) {
    try {
      closeable.close();
    } catch (IOException _) {
      // The descriptor is released all the same.
    }
  }
}

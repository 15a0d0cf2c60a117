package cbench.runtime;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A blocking connection that carries lines. One thread uses it at a time. */
public final class LineSocket implements AutoCloseable {
  private final SocketChannel channel;
  private final ByteBuffer bytes = ByteBuffer.allocate(256).flip();
  private final LineCodec lines = new LineCodec();

  public LineSocket(SocketChannel channel) {
    this.channel = channel;
  }

  public static LineSocket connect(SocketAddress address) throws IOException {
    SocketChannel channel = SocketIo.open();
    SocketIo.connect(channel, address);
    return new LineSocket(channel);
  }

  public void write(String line) throws IOException {
    SocketIo.writeAll(channel, LineCodec.encode(line));
  }

  public String read() throws IOException {
    while (bytes.hasRemaining() || SocketIo.refill(channel, bytes)) {
      String line = lines.next(bytes);
      if (line != null) {
        return line;
      }
    }
    throw new EOFException("the peer closed the connection");
  }

  @Override
  public void close() {
    SocketIo.close(channel);
  }
}

package cbench.harness.io;

import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** A client's TCP connection. Only its loop's thread may use it. */
public interface ClientSocket {
  /** The most bytes in one read. */
  int READ_BYTES = 128 * 1024;

  /** The size of a slow client's receive buffer. */
  int SLOW_RECEIVE_BYTES = 8 * 1024;

  /** With {@code slow}, the kernel takes little from the server that the client has not read. */
  record Options(InetSocketAddress address, int timeoutMillis, boolean slow) {}

  /**
   * Hears what happens on a socket, on its loop, and never inside the call that began to connect
   * it.
   */
  interface Handler {
    void opened(ClientSocket socket);

    /** The bytes hold only until this returns. */
    void read(ByteBuffer bytes);

    /** Returns how many more bytes must at least come before the response is whole. */
    long awaitedBytes();

    /** The peer has closed the connection. */
    void ended();

    void failed(Throwable error);
  }

  /** Sends a direct buffer, and releases it. Its indexes stay as they are. */
  void write(ByteBuf bytes);

  /** Reads nothing for this long, unless the peer closes, and then runs {@code then}. */
  void pause(long nanos, Runnable then);

  void close();
}

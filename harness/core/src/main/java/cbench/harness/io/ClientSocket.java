package cbench.harness.io;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;

/** A client's TCP connection. Only its loop's thread may use it. */
public interface ClientSocket {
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

  void close();
}

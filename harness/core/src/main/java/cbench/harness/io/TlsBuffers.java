package cbench.harness.io;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;

/** The buffers that all TLS sockets of one loop share. */
final class TlsBuffers {
  /** The JDK accepts records of twice the standard's 16 kB, and they have some overhead. */
  static final int RECORD_BYTES = 34 * 1024;

  /** It holds one read and the record begun before it, with the room that an engine asks for. */
  private final ByteBuffer decrypted =
      ByteBuffer.allocateDirect(ClientSocket.READ_BYTES + 2 * RECORD_BYTES);

  private ByteBuf encrypted = Unpooled.EMPTY_BUFFER;

  ByteBuffer decrypted() {
    return decrypted;
  }

  /** Returns an empty buffer for one record. It is the last one again if that has been sent. */
  ByteBuf encrypted() {
    if (encrypted.refCnt() > 1 || encrypted.capacity() == 0) {
      encrypted.release();
      encrypted = ByteBufAllocator.DEFAULT.directBuffer(RECORD_BYTES);
    }
    return encrypted.clear();
  }
}

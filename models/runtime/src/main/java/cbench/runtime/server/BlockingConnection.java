package cbench.runtime.server;

import cbench.api.Interpreter;
import cbench.runtime.SocketIo;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A client served by one thread that blocks on its socket. */
final class BlockingConnection {
  /** This is small because every idle connection holds one. A long request takes several reads. */
  private static final int BUFFER_BYTES = 512;

  private BlockingConnection() {}

  static void converse(SocketChannel client, Router router, Interpreter handler) {
    ByteBuffer bytes = ByteBuffer.allocate(BUFFER_BYTES);
    try (client) {
      // The parser is made only once the client has sent something, so an idle client costs little.
      if (SocketIo.refill(client, bytes)) {
        answerAll(client, bytes, new HttpCodec(router), handler);
      }
    } catch (IOException _) {
      // The client left, as it may at any time.
    }
  }

  private static void answerAll(
      SocketChannel client, ByteBuffer bytes, HttpCodec codec, Interpreter handler)
      throws IOException {
    while (bytes.hasRemaining() || SocketIo.refill(client, bytes)) {
      Router.Route route = codec.decode(bytes);
      if (route == null) {
        continue;
      }
      SocketIo.writeAll(client, HttpCodec.encode(route.answer(handler), codec.isLast()));
      if (codec.isLast()) {
        // Closing with bytes unread would reset the connection and could lose the reply.
        client.shutdownOutput();
        while (SocketIo.refill(client, bytes)) {}
        return;
      }
    }
  }
}

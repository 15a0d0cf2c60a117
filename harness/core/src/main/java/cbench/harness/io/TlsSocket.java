package cbench.harness.io;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ConnectTimeoutException;
import io.netty.util.ReferenceCountUtil;
import java.nio.ByteBuffer;
import java.util.concurrent.Future;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Speaks TLS over a plain socket, whose handler it is. It counts as open once the handshake has
 * ended. Netty's own TLS handler needs a channel, whose work would be a tenth of a small request's.
 */
public final class TlsSocket implements ClientSocket, ClientSocket.Handler {
  private static final ByteBuffer NOTHING = ByteBuffer.allocateDirect(0);

  private final Loop loop;
  private final TlsBuffers buffers;
  private final SSLEngine engine;
  private final int timeoutMillis;
  private final Handler handler;
  private @Nullable ClientSocket socket;

  /** The handshake's timer; null before the handshake, and once the handler has heard its end. */
  private @Nullable Future<?> timeout;

  /** The start of a record whose end has not come yet. */
  private @Nullable ByteBuf begun;

  private boolean negotiated;
  private boolean peerClosed;
  private boolean closed;

  /** It releases {@code engine} when it closes. Make it on the loop. */
  public TlsSocket(Loop loop, SSLEngine engine, int timeoutMillis, Handler handler) {
    this.loop = loop;
    this.buffers = loop.tlsBuffers();
    this.engine = engine;
    this.timeoutMillis = timeoutMillis;
    this.handler = handler;
  }

  @Override
  public void opened(ClientSocket plain) {
    socket = plain;
    timeout =
        loop.schedule(
            timeoutMillis * 1_000_000L,
            () -> failed(new ConnectTimeoutException("handshake timed out")));
    // The engine begins the handshake when it is first used.
    read(NOTHING);
  }

  /** The handler gets all records of a read at once, so it can see what follows a response. */
  @Override
  public void read(ByteBuffer bytes) {
    ByteBuffer decrypted = buffers.decrypted().clear();
    try {
      finishRecord(bytes);
      if (begun == null) {
        decrypt(bytes);
      }
    } catch (SSLException e) {
      failed(e);
    }
    if (!closed && !peerClosed && bytes.hasRemaining()) {
      begun = ByteBufAllocator.DEFAULT.directBuffer(TlsBuffers.RECORD_BYTES).writeBytes(bytes);
    }
    if (!closed && negotiated && timeout != null) {
      timeout.cancel(false);
      timeout = null;
      handler.opened(this);
    }
    if (!closed && decrypted.position() > 0) {
      handler.read(decrypted.flip());
    }
    if (peerClosed) {
      // A server may end TLS, and then wait for the client to close the connection.
      ended();
    }
  }

  /** Consumes the bytes that continue a begun record, and decrypts that once it is whole. */
  private void finishRecord(ByteBuffer bytes) throws SSLException {
    ByteBuf record = begun;
    if (record == null) {
      return;
    }
    int held = record.readableBytes();
    int added = Math.min(bytes.remaining(), record.writableBytes());
    ByteBuffer whole = record.writeBytes(bytes.slice(bytes.position(), added)).nioBuffer();
    decrypt(whole);
    if (whole.position() > 0) {
      bytes.position(bytes.position() + whole.position() - held);
      forgetRecord();
    } else if (added < bytes.remaining()) {
      throw new SSLException("a record is too long");
    } else {
      bytes.position(bytes.limit());
    }
  }

  private void forgetRecord() {
    ReferenceCountUtil.release(begun);
    begun = null;
  }

  /** Consumes whole records, and does what the handshake needs between them. */
  private void decrypt(ByteBuffer records) throws SSLException {
    for (boolean again = true; again && !closed && !peerClosed; ) {
      SSLEngineResult result = engine.unwrap(records, buffers.decrypted());
      if (result.getStatus() == Status.BUFFER_OVERFLOW) {
        throw new SSLException("a record is too long");
      }
      peerClosed = result.getStatus() == Status.CLOSED;
      again = !peerClosed && negotiate(result.getHandshakeStatus());
      // Netty's engine tells of a handshake's end only in the call after its last record.
      again |= result.bytesConsumed() > 0 && (records.hasRemaining() || !negotiated);
    }
  }

  /** Returns whether it did anything for the handshake, which can then go on. */
  private boolean negotiate(HandshakeStatus status) throws SSLException {
    negotiated |= status == HandshakeStatus.FINISHED;
    if (status == HandshakeStatus.NEED_TASK) {
      for (Runnable task; (task = engine.getDelegatedTask()) != null; ) {
        task.run();
      }
      return true;
    }
    return status == HandshakeStatus.NEED_WRAP && encrypt(NOTHING);
  }

  /** Sends one record, and returns false if the engine could make no progress. */
  private boolean encrypt(ByteBuffer bytes) throws SSLException {
    ByteBuf record = buffers.encrypted();
    SSLEngineResult result = engine.wrap(bytes, record.internalNioBuffer(0, record.capacity()));
    HandshakeStatus next = result.getHandshakeStatus();
    negotiated |= next == HandshakeStatus.FINISHED;
    if (result.bytesProduced() > 0) {
      requireNonNull(socket).write(record.writerIndex(result.bytesProduced()).retain());
      return true;
    }
    return next == HandshakeStatus.NEED_TASK && negotiate(next);
  }

  @Override
  public void write(ByteBuf bytes) {
    try {
      ByteBuffer rest = bytes.internalNioBuffer(bytes.readerIndex(), bytes.readableBytes());
      while (rest.hasRemaining() && !closed) {
        if (!encrypt(rest)) {
          throw new SSLException("the engine takes no data");
        }
      }
    } catch (SSLException e) {
      loop.execute(() -> failed(e));
    } finally {
      bytes.release();
    }
  }

  @Override
  public void pause(long nanos, Runnable then) {
    requireNonNull(socket).pause(nanos, then);
  }

  @Override
  public long awaitedBytes() {
    return handler.awaitedBytes() - (begun == null ? 0 : begun.readableBytes());
  }

  @Override
  public void ended() {
    if (!closed) {
      close();
      handler.ended();
    }
  }

  @Override
  public void failed(Throwable error) {
    if (!closed) {
      close();
      handler.failed(error);
    }
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (timeout != null) {
      timeout.cancel(false);
    }
    if (socket != null) {
      try {
        engine.closeOutbound();
        var _ = encrypt(NOTHING);
      } catch (SSLException _) {
        // The server then learns of the end from TCP alone.
      }
      socket.close();
    }
    forgetRecord();
    ReferenceCountUtil.release(engine);
  }
}

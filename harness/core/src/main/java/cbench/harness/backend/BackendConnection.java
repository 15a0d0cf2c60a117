package cbench.harness.backend;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import cbench.api.Xorshift;
import cbench.harness.io.Loop;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ByteProcessor;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the backends. The client sends {@code STATE MICROS\n} or {@code STATE MICROS
 * BACKEND\n}, and waits for {@code STATE\n} or {@code ERR\n}.
 */
final class BackendConnection extends ChannelInboundHandlerAdapter implements ByteProcessor {
  private static final long LARGEST = 0xFFFF_FFFFL;

  private final BackendServer server;
  private final SimulatedBackend[] backends;
  private @Nullable ChannelHandlerContext context;
  private long state = -1;
  private long micros = -1;
  private long number = -1;
  private boolean waiting;
  private boolean failing;

  BackendConnection(BackendServer server, SimulatedBackend[] backends) {
    this.server = server;
    this.backends = backends;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    long now = Loop.now();
    this.context = context;
    var bytes = (ByteBuf) message;
    boolean wasWaiting = waiting;
    boolean wellFormed = bytes.forEachByte(this) < 0;
    bytes.release();
    boolean named = micros >= 0;
    if (!wellFormed || (named && number >= backends.length)) {
      var _ = context.close();
    } else if (waiting && !wasWaiting) {
      SimulatedBackend backend = backends[named ? (int) number : 0];
      failing = backend.fails(state);
      backend.schedule().arrive(this, (named ? micros : number) * 1000, now);
      server.called(failing, now);
    }
  }

  /** Returns false if the call is malformed, or comes before the last one has been answered. */
  @Override
  public boolean process(byte character) {
    if (waiting) {
      return false;
    }
    if (character >= '0' && character <= '9') {
      number = Math.max(number, 0) * 10 + (character - '0');
      return number <= LARGEST;
    }
    if (character == ' ' && micros < 0 && number >= 0) {
      if (state < 0) {
        state = number;
      } else {
        micros = number;
      }
      number = -1;
      return true;
    }
    waiting = character == '\n' && state >= 0 && number >= 0;
    return waiting || character == '\r';
  }

  void reply() {
    ChannelHandlerContext context = requireNonNull(this.context);
    ByteBuf line = context.alloc().directBuffer(16);
    line.writeCharSequence(
        failing ? "ERR" : Integer.toUnsignedString(Xorshift.next((int) state)), US_ASCII);
    state = -1;
    micros = -1;
    number = -1;
    waiting = false;
    var _ = context.writeAndFlush(line.writeByte('\n'), context.voidPromise());
  }
}

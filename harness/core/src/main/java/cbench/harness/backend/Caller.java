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

/** One connection to the backend: it sends {@code STATE MICROS\n} and awaits {@code STATE\n}. */
final class Caller extends ChannelInboundHandlerAdapter implements ByteProcessor {
  private static final long LARGEST = 0xFFFF_FFFFL;

  private final Database database;
  private @Nullable ChannelHandlerContext context;
  private long state = -1;
  private long number = -1;
  private boolean waiting;

  Caller(Database database) {
    this.database = database;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    long now = Loop.now();
    this.context = context;
    var bytes = (ByteBuf) message;
    boolean wasWaiting = waiting;
    boolean wellFormed = bytes.forEachByte(this) < 0;
    bytes.release();
    if (!wellFormed) {
      var _ = context.close();
    } else if (waiting && !wasWaiting) {
      database.call(this, number * 1000, now);
    }
  }

  /** False for anything but one call at a time. */
  @Override
  public boolean process(byte character) {
    if (waiting) {
      return false;
    }
    if (character >= '0' && character <= '9') {
      number = Math.max(number, 0) * 10 + (character - '0');
      return number <= LARGEST;
    }
    if (character == ' ' && state < 0 && number >= 0) {
      state = number;
      number = -1;
      return true;
    }
    waiting = character == '\n' && state >= 0 && number >= 0;
    return waiting || character == '\r';
  }

  void reply() {
    ChannelHandlerContext context = requireNonNull(this.context);
    ByteBuf line = context.alloc().directBuffer(16);
    line.writeCharSequence(Integer.toUnsignedString(Xorshift.next((int) state)), US_ASCII);
    state = -1;
    number = -1;
    waiting = false;
    var _ = context.writeAndFlush(line.writeByte('\n'), context.voidPromise());
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    var _ = context.close();
  }
}

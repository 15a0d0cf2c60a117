package cbench.harness.backend;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import cbench.api.Step;
import cbench.harness.io.Loop;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ByteProcessor;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the backends. The client sends {@code STATE MICROS [BACKEND [USE]]\n}, and
 * waits for a line with a state or a word.
 */
final class BackendConnection extends ChannelInboundHandlerAdapter implements ByteProcessor {
  private static final long LARGEST = 0xFFFF_FFFFL;
  private static final List<Step.PoolUse> USES =
      Stream.of(Step.PoolUse.values())
          .sorted(Comparator.comparingInt(Step.PoolUse::number))
          .toList();

  private final BackendServer server;
  private final SimulatedBackend[] backends;
  private final Consumer<String> reply = this::reply;
  private final long[] numbers = new long[4];
  private @Nullable ChannelHandlerContext context;
  private int count;
  private long number = -1;
  private boolean waiting;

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
    if (!wellFormed || numbers[2] >= backends.length || numbers[3] >= USES.size()) {
      var _ = context.close();
    } else if (waiting && !wasWaiting) {
      var call =
          new SimulatedBackend.Call(
              0, (int) numbers[0], numbers[1] * 1000, USES.get((int) numbers[3]), reply);
      backends[(int) numbers[2]].arrive(call, now);
      server.called(now);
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
    if ((character != ' ' && character != '\n') || number < 0 || count == numbers.length) {
      return character == '\r';
    }
    numbers[count++] = number;
    number = -1;
    waiting = character == '\n';
    return !waiting || count >= 2;
  }

  private void reply(String answer) {
    ChannelHandlerContext context = requireNonNull(this.context);
    ByteBuf line = context.alloc().directBuffer(16);
    line.writeCharSequence(answer, US_ASCII);
    Arrays.fill(numbers, 0);
    count = 0;
    waiting = false;
    var _ = context.writeAndFlush(line.writeByte('\n'), context.voidPromise());
  }
}

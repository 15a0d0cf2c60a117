package cbench.harness.rig;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cbench.harness.io.Loop;
import cbench.harness.io.Timed;
import cbench.harness.io.Transport;
import cbench.harness.load.Recorder;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/**
 * A loopback server for testing load tools. It answers requests without steps a fixed time after
 * reading them, counts them, and records how long it really held each.
 */
public final class FixedDelayServer implements Timed, AutoCloseable {
  private static final int SEED_OFFSET = "GET /work?seed=".length();
  private static final byte[][] HEADS =
      IntStream.rangeClosed(0, 10)
          .mapToObj(length -> (StubServer.HEAD + length + "\r\n\r\n").getBytes(US_ASCII))
          .toArray(byte[][]::new);

  private record Held(ChannelHandlerContext context, ByteBuf response, long readAt) {}

  private final long nanos;
  private final Loop loop;
  private final int port;
  private final ArrayDeque<Held> held = new ArrayDeque<>();
  private final Histogram service = Recorder.histogram();
  private final AtomicLong answered = new AtomicLong();

  public FixedDelayServer(List<Integer> cpus, Duration delay) {
    nanos = delay.toNanos();
    // With epoll, a response leaves in the call that writes it.
    loop = new Loop(Transport.best(), cpus, nanos > 0);
    loop.execute(() -> loop.add(this));
    port = Loop.port(loop.listen(Reader::new));
  }

  public int port() {
    return port;
  }

  public String url() {
    return "http://127.0.0.1:" + port + "/work?seed=1234567890&steps=";
  }

  public long answered() {
    return answered.get();
  }

  /** Returns the median time from read to write since the last call. */
  public double takeMedianMicros() {
    return loop.call(
        () -> {
          double median = service.getValueAtPercentile(50) / 1e3;
          service.reset();
          return median;
        });
  }

  @Override
  public long dueAt() {
    Held first = held.peek();
    return first == null ? NEVER : first.readAt + nanos;
  }

  @Override
  public void fire(long now) {
    while (dueAt() <= now) {
      Held call = held.remove();
      Recorder.record(service, Loop.now() - call.readAt);
      answer(call.context, call.response);
    }
  }

  @Override
  public int awaited() {
    return 1;
  }

  @Override
  public void close() {
    loop.close();
  }

  private void answer(ChannelHandlerContext context, ByteBuf response) {
    answered.incrementAndGet();
    var _ = context.writeAndFlush(response, context.voidPromise());
  }

  /** Assumes that each request arrives whole, since it is small. */
  private final class Reader extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      long now = Loop.now();
      var request = (ByteBuf) message;
      int seed = request.readerIndex() + SEED_OFFSET;
      int length = request.indexOf(seed, request.writerIndex(), (byte) '&') - seed;
      ByteBuf response = context.alloc().directBuffer(96);
      response.writeBytes(HEADS[length]).writeBytes(request, seed, length);
      request.release();
      if (nanos == 0) {
        answer(context, response);
      } else {
        held.add(new Held(context, response, now));
      }
    }
  }
}

package cbench.harness.rig;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cbench.harness.load.Drive;
import cbench.harness.load.Generator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.URI;

/**
 * Gets the generator's own code compiled, against a stand-in on its own loop. Without this, the
 * first seconds of a measurement would time the generator's interpreter.
 */
final class Rehearsal extends ChannelInboundHandlerAdapter {
  private static final ByteBuf RESPONSE =
      Unpooled.unreleasableBuffer(
          Unpooled.directBuffer()
              .writeBytes(
                  "HTTP/1.1 200 OK\r\nServer: rehearsal\r\nContent-Type: text/plain\r\nContent-Length: 2\r\n\r\n42"
                      .getBytes(US_ASCII)));
  private static final long BURST_NANOS = 100_000_000;
  private static final long BOUND_NANOS = 2_500_000_000L;
  private static final long QUIET_MILLIS = 15;
  private static final long ENOUGH_REQUESTS = 20_000;

  static void run(Rig rig, boolean closed) {
    Channel listener = rig.loop(0).listen(Rehearsal::new);
    var url =
        URI.create("http://127.0.0.1:" + ((InetSocketAddress) listener.localAddress()).getPort());
    Generator generator = rig.generator(1);
    var compiler = ManagementFactory.getCompilationMXBean();
    long deadline = System.nanoTime() + BOUND_NANOS;
    for (long served = 0; System.nanoTime() < deadline; ) {
      long compiled = compiler.getTotalCompilationTime();
      generator.prepare(
          new Drive(
              Drive.Target.get(url),
              closed ? Drive.Pace.ofUsers(16) : Drive.Pace.ofRate(40_000, false),
              new Drive.Timing(0, BURST_NANOS, BURST_NANOS),
              new Drive.Connections(16, 16, 0, 1),
              0));
      generator.go();
      served += generator.collect().span().ok();
      if (served >= ENOUGH_REQUESTS
          && compiler.getTotalCompilationTime() - compiled < QUIET_MILLIS) {
        break;
      }
    }
    listener.close().awaitUninterruptibly();
  }

  /** A request is small, and comes whole. */
  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ((ByteBuf) message).release();
    var _ = context.writeAndFlush(RESPONSE.duplicate(), context.voidPromise());
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    var _ = context.close();
  }
}

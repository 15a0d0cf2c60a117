package cbench.harness.gatling;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cbench.harness.io.Loop;
import cbench.harness.io.Transport;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.RequestMix;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.util.List;

/** Gets Gatling's code compiled, against a stand-in that answers requests without steps. */
final class GatlingWarmUp extends SimpleChannelInboundHandler<ByteBuf> {
  private static final long BURST_NANOS = 400_000_000;
  private static final long BOUND_NANOS = 12_000_000_000L;
  private static final long QUIET_MILLIS = 80;

  static void run(Generator generator) {
    var compiler = ManagementFactory.getCompilationMXBean();
    try (var loop = new Loop(Transport.best(), List.of(), false)) {
      int port = ((InetSocketAddress) loop.listen(GatlingWarmUp::new).localAddress()).getPort();
      var target = LoadSpec.Target.steps(port, RequestMix.of(List.of(), 1), false);
      long deadline = System.nanoTime() + BOUND_NANOS;
      long compiled;
      do {
        compiled = compiler.getTotalCompilationTime();
        for (LoadSpec.Pace pace :
            List.of(LoadSpec.Pace.ofUsers(16), LoadSpec.Pace.ofRate(1000, true))) {
          long nanos = pace.closed() ? BURST_NANOS : BURST_NANOS / 4;
          generator.prepare(
              new LoadSpec(
                  target,
                  pace,
                  new LoadSpec.Timing(0, nanos, BOUND_NANOS),
                  new LoadSpec.Connections(16, 16, 0, 1),
                  0));
          generator.go();
          generator.collect();
        }
      } while (compiler.getTotalCompilationTime() - compiled > QUIET_MILLIS
          && System.nanoTime() < deadline);
    }
  }

  /** A request is small, and comes whole. */
  @Override
  protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
    String request = bytes.toString(US_ASCII);
    String seed = request.substring(request.indexOf('=') + 1, request.indexOf('&'));
    String response =
        "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: "
            + seed.length()
            + "\r\n\r\n"
            + seed;
    var _ = context.writeAndFlush(Unpooled.wrappedBuffer(response.getBytes(US_ASCII)));
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    var _ = context.close();
  }
}

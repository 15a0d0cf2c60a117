package cbench.harness.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cbench.harness.os.ProcFiles;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
@Tag("sockets")
class LoopTest {
  private static final long MILLIS = 200;

  /** A sleep stands in for interrupts: it holds the loop up, and is not on its CPU clock. */
  @ParameterizedTest
  @EnumSource
  void workThatTheCpuClockMissesIsBusyTimeAndWaitingIsNot(Transport transport)
      throws IOException, InterruptedException {
    assumeTrue(transport.available() && !ProcFiles.read("/proc/self/schedstat").isEmpty());
    try (var loop = new Loop(transport, List.of(), false);
        var socket = new Socket()) {
      SocketAddress address = loop.listen(SlowEcho::new).localAddress();
      socket.connect(address);
      BusyTime before = loop.call(loop::busyTime);
      long start = Loop.now();
      Thread.sleep(MILLIS);
      socket.getOutputStream().write(1);
      assertThat(socket.getInputStream().read()).isEqualTo(1);
      long busy = loop.call(loop::busyTime).nanosSince(before);
      long half = MILLIS * 1_000_000 / 2;
      assertThat(busy).isBetween(half, Loop.now() - start - half);
    }
  }

  private static final class SlowEcho extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes)
        throws InterruptedException {
      Thread.sleep(MILLIS);
      var _ = context.writeAndFlush(bytes.retain());
    }
  }
}

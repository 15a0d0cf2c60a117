package cbench.harness.rig;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import cbench.api.Request;
import cbench.harness.io.Loop;
import cbench.harness.work.AnswerOracle;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * One connection of the server in a {@link GeneratorWarmUp}. It does as little as will pass for a
 * server, and assumes that each message arrives whole.
 */
final class StubServer extends ChannelInboundHandlerAdapter {
  /** The start of every response, up to the length of its body. */
  static final String HEAD = "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: ";

  private static final ByteBuf CALL = constant("123456789 20\n");
  private static final ByteBuf PLAIN = constant(response("42"));

  private final @Nullable ChannelFuture backend;
  private @Nullable ChannelHandlerContext client;
  private String answer = "";

  private StubServer(@Nullable Loop loop, int backendPort) {
    backend =
        loop == null
            ? null
            : loop.client()
                .handler(new Reply())
                .connect(InetAddress.getLoopbackAddress(), backendPort);
  }

  /** Returns a handler that gives every request the same answer. */
  static StubServer plain() {
    return new StubServer(null, 0);
  }

  /** Returns a handler that answers step requests correctly, after one call to the backend. */
  static StubServer calling(Loop loop, int backendPort) {
    return new StubServer(loop, backendPort);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    var bytes = (ByteBuf) message;
    if (backend == null) {
      var _ = context.writeAndFlush(PLAIN.duplicate(), context.voidPromise());
    } else {
      String text = bytes.toString(US_ASCII);
      Request request = Request.parse(text.substring("GET ".length(), text.indexOf(" HTTP/")));
      client = context;
      answer = Integer.toUnsignedString(AnswerOracle.answer(request.seed(), request.steps()));
      var _ =
          backend.addListener(
              _ -> {
                var _ = backend.channel().writeAndFlush(CALL.duplicate());
              });
    }
    bytes.release();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (backend != null) {
      var _ = backend.channel().close();
    }
  }

  private static String response(String body) {
    return HEAD + body.length() + "\r\n\r\n" + body;
  }

  private static ByteBuf constant(String text) {
    return Unpooled.unreleasableBuffer(Unpooled.directBuffer().writeBytes(text.getBytes(US_ASCII)));
  }

  private final class Reply extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      ByteBuf bytes =
          context.alloc().directBuffer(128).writeBytes(response(answer).getBytes(US_ASCII));
      ((ByteBuf) message).release();
      var _ = requireNonNull(client).writeAndFlush(bytes, requireNonNull(client).voidPromise());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      var _ = context.close();
    }
  }
}

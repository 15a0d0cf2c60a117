package cbench.netty;

import cbench.api.AsyncInterpreter;
import cbench.api.Reply;
import cbench.runtime.server.Router;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.util.ArrayDeque;
import java.util.Queue;

/** Answers one client's requests, in the order in which they came. */
final class WorkHandler extends PeerHandler<HttpObject> {
  private final Router router;
  private final AsyncInterpreter steps;
  private final Queue<HttpRequest> waiting = new ArrayDeque<>(1);
  private boolean busy;

  WorkHandler(Router router, AsyncInterpreter steps) {
    this.router = router;
    this.steps = steps;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (message instanceof HttpRequest request) {
      waiting.add(request);
      startNext(context);
    }
  }

  private void startNext(ChannelHandlerContext context) {
    if (busy || waiting.isEmpty()) {
      return;
    }
    busy = true;
    HttpRequest request = waiting.remove();
    if (request.decoderResult().isFailure()) {
      respond(context, new Reply(400, "malformed or too long"), false);
      return;
    }
    boolean keepAlive = HttpUtil.isKeepAlive(request);
    Router.Route route = router.route(request.method().name(), request.uri());
    if (route instanceof Router.Work work) {
      steps.run(work.request(), reply -> respond(context, reply, keepAlive));
    } else {
      respond(context, ((Router.Answer) route).reply(), keepAlive);
    }
  }

  private void respond(ChannelHandlerContext context, Reply reply, boolean keepAlive) {
    ByteBuf body = Unpooled.wrappedBuffer(reply.bytes());
    var response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(reply.status()), body);
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, body.readableBytes());
    if (!keepAlive) {
      HttpUtil.setKeepAlive(response, false);
      context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
      return;
    }
    var _ = context.writeAndFlush(response, context.voidPromise());
    busy = false;
    if (!waiting.isEmpty()) {
      context.executor().execute(() -> startNext(context));
    }
  }
}

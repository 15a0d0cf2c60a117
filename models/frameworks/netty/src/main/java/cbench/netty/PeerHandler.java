package cbench.netty;

import cbench.runtime.Lifetime;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.IOException;

/** A handler whose peer may leave at any time. Any other error ends the server. */
abstract class PeerHandler<T> extends SimpleChannelInboundHandler<T> {

  @Override
  public final void exceptionCaught(ChannelHandlerContext context, Throwable error) {
    if (!(error instanceof IOException)) {
      Lifetime.fail(error);
    }
    var _ = context.close();
  }
}

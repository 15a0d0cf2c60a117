package cbench.netty;

import static java.util.Objects.requireNonNull;

import cbench.api.AsyncInterpreter;
import cbench.api.Launch;
import cbench.api.Options;
import cbench.api.Placement;
import cbench.runtime.Lifetime;
import cbench.runtime.Startup;
import cbench.runtime.server.Router;
import cbench.runtime.steps.StagedInterpreter;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;

/** Netty's usual server: one loop accepts, and the others each serve their share of clients. */
public final class NettyMain {
  private NettyMain() {}

  public static void main(String[] args) throws InterruptedException {
    Lifetime.bindToStdin();
    Options options = Startup.options(args);
    Transport transport = Transport.named(options.text("transport"));
    var router = new Router(Map.of());
    var loops = new MultiThreadIoEventLoopGroup(options.count("loops"), transport.io());
    var interpreters = new HashMap<Executor, AsyncInterpreter>();
    for (Executor loop : loops) {
      var backend = new NettyBackend((EventLoop) loop, transport);
      interpreters.put(loop, new StagedInterpreter(backend, Placement.on(loop)));
    }
    var limits = new HttpDecoderConfig().setMaxInitialLineLength(Router.MAX_HEAD_BYTES);

    new ServerBootstrap()
        .group(new MultiThreadIoEventLoopGroup(1, transport.io()), loops)
        .channel(transport.server())
        .option(ChannelOption.SO_BACKLOG, Launch.BACKLOG)
        .childOption(ChannelOption.TCP_NODELAY, true)
        .childOption(ChannelOption.SO_SNDBUF, Startup.sendBuffer().orElse(null))
        .handler(new FailedAccept())
        .childHandler(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel client) {
                AsyncInterpreter steps = requireNonNull(interpreters.get(client.eventLoop()));
                client
                    .pipeline()
                    .addLast(new HttpServerCodec(limits), new WorkHandler(router, steps));
              }
            })
        .bind(Startup.listenAddress())
        .sync()
        .channel()
        .closeFuture()
        .sync();
  }

  /** Ends a server that is out of descriptors, where Netty would pause and carry on. */
  private static final class FailedAccept extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
      Lifetime.fail(error);
    }
  }
}

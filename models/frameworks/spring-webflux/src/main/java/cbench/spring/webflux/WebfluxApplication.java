package cbench.spring.webflux;

import cbench.api.Launch;
import cbench.runtime.Lifetime;
import cbench.runtime.Startup;
import cbench.runtime.server.Router;
import cbench.spring.Boot;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.context.annotation.Bean;
import reactor.netty.http.HttpResources;
import reactor.netty.resources.LoopResources;

/** Runs Spring Boot with its defaults. A system property sets the number of event loops. */
@SpringBootApplication(proxyBeanMethods = false)
public final class WebfluxApplication {

  public static void main(String[] args) {
    Boot.run(
        WebfluxApplication.class, "server.netty.max-initial-line-length=" + Router.MAX_HEAD_BYTES);
  }

  @Bean
  NettyServerCustomizer listener() {
    return server ->
        server
            .option(ChannelOption.SO_BACKLOG, Launch.BACKLOG)
            .childOption(ChannelOption.SO_SNDBUF, Startup.sendBuffer().orElse(null))
            .doOnBound(bound -> bound.channel().pipeline().addFirst(new FailedAccept()));
  }

  /** Shares the server's loops with the TCP and R2DBC clients, which would otherwise start more. */
  @Bean(destroyMethod = "")
  LoopResources loops() {
    return HttpResources.get();
  }

  /** Ends a server that is out of descriptors, where Reactor Netty would pause and carry on. */
  private static final class FailedAccept extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
      Lifetime.fail(error);
    }
  }
}

package cbench.netty;

import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.uring.IoUring;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringServerSocketChannel;
import io.netty.channel.uring.IoUringSocketChannel;
import org.jspecify.annotations.Nullable;

/** The classes that make up one of Netty's transports. */
record Transport(
    IoHandlerFactory io, Class<? extends ServerChannel> server, Class<? extends Channel> client) {

  /** Throws if the transport is missing, as a fallback would be measured under the wrong name. */
  static Transport named(String name) {
    return switch (name) {
      case "epoll" -> {
        require(name, Epoll.unavailabilityCause());
        yield new Transport(
            EpollIoHandler.newFactory(), EpollServerSocketChannel.class, EpollSocketChannel.class);
      }
      case "io_uring" -> {
        require(name, IoUring.unavailabilityCause());
        yield new Transport(
            IoUringIoHandler.newFactory(),
            IoUringServerSocketChannel.class,
            IoUringSocketChannel.class);
      }
      default ->
          new Transport(
              NioIoHandler.newFactory(), NioServerSocketChannel.class, NioSocketChannel.class);
    };
  }

  private static void require(String name, @Nullable Throwable cause) {
    if (cause != null) {
      throw new IllegalStateException(
          name + " is not available on this machine; try transport: nio (" + cause + ")");
    }
  }
}

package cbench.harness.io;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.ResourceLeakDetector;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The kernel interface behind a loop, best first. io_uring is no cheaper through Netty, even with
 * buffer rings, and holds each send back until a whole batch of reads has been handled.
 */
public enum Transport {
  EPOLL,
  /** Works on every system, but can only park for whole milliseconds. */
  NIO;

  static {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
  }

  public static Transport best() {
    return Stream.of(values()).filter(Transport::available).findFirst().orElseThrow();
  }

  public boolean available() {
    return switch (this) {
      case EPOLL -> Epoll.isAvailable();
      case NIO -> true;
    };
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  IoHandlerFactory handler() {
    return switch (this) {
      case EPOLL -> EpollIoHandler.newFactory();
      case NIO -> NioIoHandler.newFactory();
    };
  }

  SocketChannel socket() {
    return switch (this) {
      case EPOLL -> new EpollSocketChannel();
      case NIO -> new NioSocketChannel();
    };
  }

  ServerSocketChannel listener() {
    return switch (this) {
      case EPOLL -> new EpollServerSocketChannel();
      case NIO -> new NioServerSocketChannel();
    };
  }
}

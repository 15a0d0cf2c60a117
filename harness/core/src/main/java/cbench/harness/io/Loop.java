package cbench.harness.io;

import cbench.harness.os.CompilerThreads;
import cbench.harness.os.Linux;
import cbench.harness.os.ProcFiles;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.ServerChannel;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One thread that serves sockets and timers. Waking from a park takes tens of microseconds, so a
 * loop that has a core to itself spins while a timer is near or an answer is expected.
 */
public final class Loop implements AutoCloseable {
  private static final long EPOCH = System.nanoTime();
  private static final long SPIN_NANOS = 1_000_000;
  private static final ThreadMXBean CLOCKS = ManagementFactory.getThreadMXBean();

  private final Transport transport;
  private final ManualIoEventLoop io;
  private final Thread thread;
  private final boolean confined;
  private final ByteBuffer readBuffer = ByteBuffer.allocateDirect(ClientSocket.READ_BYTES);
  private final TlsBuffers tlsBuffers = new TlsBuffers();
  private Timed[] timers = {};
  private boolean spin;
  private long spunNanos;
  private long waitedNanos;

  /** Starts a loop, confined to {@code cpus} unless that is empty. */
  public Loop(Transport transport, List<Integer> cpus, boolean spin) {
    this.transport = transport;
    this.spin = spin;
    this.confined = !cpus.isEmpty();
    this.thread = new FastThreadLocalThread(() -> run(cpus), "loop");
    IoHandlerFactory handlers = transport.handler();
    this.io =
        new ManualIoEventLoop(
            thread, on -> new WaitTimer(handlers.newHandler(on), nanos -> waitedNanos += nanos));
    thread.setDaemon(true);
    thread.start();
  }

  /** Returns the nanoseconds on a clock that all loops share, and that is never negative. */
  public static long now() {
    return System.nanoTime() - EPOCH;
  }

  /** Runs {@code task} on the loop, and waits for its result. */
  public <T> T call(Supplier<T> task) {
    return CompletableFuture.supplyAsync(task, io).join();
  }

  /** Runs {@code task} on the loop, soon. */
  public void execute(Runnable task) {
    io.execute(task);
  }

  /**
   * Lets the JIT compiler finish, and keeps it from delaying a loop that has a CPU of its own. That
   * cannot be undone, so call it after the warm-up, from another thread.
   */
  public void quietenCompiler() {
    CompilerThreads.awaitIdle();
    if (confined) {
      CompilerThreads.runOnlyWhenIdle();
    }
  }

  /** Sets whether the loop spins, from its next turn. */
  public void spin(boolean on) {
    execute(() -> spin = on);
  }

  /** Makes the loop serve a timer. Call it on the loop. */
  public void add(Timed timer) {
    timers = Stream.concat(Stream.of(timers), Stream.of(timer)).toArray(Timed[]::new);
  }

  /** Makes the loop forget a timer. Call it on the loop. */
  public void remove(Timed timer) {
    timers = Stream.of(timers).filter(other -> !other.equals(timer)).toArray(Timed[]::new);
  }

  /** Fires what is due. Handlers call this too, so that a batch of reads delays no timer. */
  public boolean fireDue(long now) {
    boolean fired = false;
    for (Timed timer : timers) {
      if (timer.dueAt() <= now) {
        timer.fire(now);
        fired = true;
      }
    }
    return fired;
  }

  /** Reads the loop's clocks. Call it on the loop. */
  public BusyTime busyTime() {
    List<String> schedule = ProcFiles.words(ProcFiles.read("/proc/thread-self/schedstat"));
    long cpu = CLOCKS.getCurrentThreadCpuTime();
    // Without the kernel's count of the time spent waiting for a CPU, only the CPU clock is sound.
    long awake = schedule.isEmpty() ? cpu : now() - waitedNanos - Long.parseLong(schedule.get(1));
    return new BusyTime(cpu, awake, spunNanos);
  }

  public Bootstrap client() {
    ChannelFactory<Channel> sockets = transport::socket;
    return new Bootstrap()
        .group(io)
        .channelFactory(sockets)
        .option(ChannelOption.TCP_NODELAY, true);
  }

  /** Starts to open a plain connection. Call it on the loop. */
  public void connect(ClientSocket.Options options, ClientSocket.Handler handler) {
    switch (transport) {
      case EPOLL -> EpollSocket.connect(io, readBuffer, options, handler);
      case NIO -> ChannelSocket.connect(this, options, handler);
    }
  }

  TlsBuffers tlsBuffers() {
    return tlsBuffers;
  }

  Future<?> schedule(long nanos, Runnable task) {
    return io.schedule(task, nanos, TimeUnit.NANOSECONDS);
  }

  /** Listens on a free loopback port. Call it from another thread. */
  public Channel listen(Supplier<ChannelHandler> handlers) {
    return listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), handlers);
  }

  /** Gives each connection a handler, and closes it on an error. Call from another thread. */
  public Channel listen(InetSocketAddress address, Supplier<ChannelHandler> handlers) {
    ChannelFactory<ServerChannel> listeners = transport::listener;
    return new ServerBootstrap()
        .group(io)
        .channelFactory(listeners)
        .option(ChannelOption.SO_BACKLOG, 65_535)
        .childOption(ChannelOption.TCP_NODELAY, true)
        .childHandler(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel channel) {
                channel.pipeline().addLast(handlers.get(), new CloseOnError());
              }
            })
        .bind(address)
        .syncUninterruptibly()
        .channel();
  }

  public static int port(Channel listener) {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  @Override
  public void close() {
    io.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
  }

  private void run(List<Integer> cpus) {
    if (!cpus.isEmpty()) {
      Linux.pinThread(cpus);
    }
    Linux.sharpenTimers();
    ShortSleep sleep = ShortSleep.measured();
    for (long now = now(); !io.isTerminated(); ) {
      now = turn(now, sleep);
    }
  }

  /** Runs one turn, and returns the time of its end, which is the start of the next. */
  private long turn(long start, ShortSleep sleep) {
    boolean fired = fireDue(start);
    long due = Timed.NEVER;
    int awaited = 0;
    for (Timed timer : timers) {
      due = Math.min(due, timer.dueAt());
      awaited += timer.awaited();
    }
    long rest = spin && awaited > 0 ? 0 : due - start - (spin ? SPIN_NANOS : 0);
    if (rest > 0 && !fired) {
      awaitInput(rest, awaited, sleep);
    } else if (io.runNow() == 0 && !fired) {
      long end = now();
      spunNanos += end - start;
      return end;
    }
    return now();
  }

  private void awaitInput(long rest, int awaited, ShortSleep sleep) {
    if (!sleep.suits(awaited, rest)) {
      long before = waitedNanos;
      int handled = io.run(Math.min(rest, 1_000_000_000));
      sleep.waited(waitedNanos - before, handled > 0);
    } else if (io.runNow() == 0) {
      long slept = ShortSleep.sleep();
      waitedNanos += slept;
      sleep.waited(slept, io.runNow() > 0);
    }
  }

  private static final class CloseOnError extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      var _ = context.close();
    }
  }
}

package cbench.runtime.server;

import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Worker;
import cbench.runtime.SocketIo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The front process's handle on one {@link WorkerMain}. */
final class WorkerProcess implements Worker {
  private static final AtomicLong COUNT = new AtomicLong();
  private static final Executor SPAWNERS = Executors.newCachedThreadPool();

  private final LoopLink link;
  private long served;

  private WorkerProcess(
      SelectorLoop loop, SocketChannel channel, Process process, Consumer<Worker> gone) {
    link =
        new LoopLink(
            loop,
            channel,
            () -> {
              WorkerSupervisor.stop(process);
              gone.accept(this);
            });
  }

  static void spawn(SelectorLoop loop, Consumer<Worker> ready, Consumer<Worker> gone) {
    SPAWNERS.execute(
        () -> {
          try {
            WorkerProcess worker = start(loop, gone);
            loop.execute(() -> ready.accept(worker));
            worker.link.start();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** Blocks until the process has connected. */
  private static WorkerProcess start(SelectorLoop loop, Consumer<Worker> gone) throws IOException {
    // The path is relative, since a socket's path may have only about a hundred bytes.
    Path path = Path.of("worker-" + ProcessHandle.current().pid() + "-" + COUNT.incrementAndGet());
    try (var listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      listener.bind(UnixDomainSocketAddress.of(path));
      Process process =
          WorkerSupervisor.start(
              WorkerMain.class, List.of(path.toString()), _ -> SocketIo.close(listener));
      try {
        return new WorkerProcess(loop, listener.accept(), process, gone);
      } catch (ClosedChannelException _) {
        throw new IOException("a worker exited with " + process.exitValue() + " while starting");
      }
    } finally {
      Files.deleteIfExists(path);
    }
  }

  @Override
  public void run(Request request, Consumer<Reply> done) {
    served++;
    link.call(
        request.target(),
        line ->
            done.accept(line == null ? Reply.badGateway("the worker died") : Reply.parse(line)));
  }

  @Override
  public long served() {
    return served;
  }

  @Override
  public boolean isAlive() {
    return link.isOpen();
  }

  @Override
  public void stop() {
    link.close();
  }
}

package cbench.runtime.steps;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Lets the virtual threads whose sockets are ready run first. {@link Thread#yield} does not: it
 * requeues the thread where its carrier looks first, so the JDK's poller never runs. Waiting for a
 * byte on a pipe goes through that poller, like any other wait.
 */
final class FairYield {
  private static final Queue<Pipe> IDLE = new ConcurrentLinkedQueue<>();

  private FairYield() {}

  static void yieldCarrier() {
    try {
      Pipe pooled = IDLE.poll();
      Pipe pipe = pooled == null ? Pipe.open() : pooled;
      Thread.startVirtualThread(() -> signal(pipe));
      pipe.source().read(ByteBuffer.allocate(1));
      IDLE.add(pipe);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void signal(Pipe pipe) {
    try {
      pipe.sink().write(ByteBuffer.allocate(1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

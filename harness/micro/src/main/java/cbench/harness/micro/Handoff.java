package cbench.harness.micro;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Selector;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Times one round trip: waking something that waits, and being woken by it in turn. */
public class Handoff {
  private static final int BATCH = 1000;

  @Benchmark
  public void platformThread(Platform partner) {
    partner.roundTrip();
  }

  @Benchmark
  public void virtualThread(Virtual partner) {
    partner.roundTrip();
  }

  /** With both ends virtual, the kernel need not take part. */
  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void betweenVirtualThreads(Virtual partner) throws InterruptedException {
    Thread.startVirtualThread(
            () -> {
              for (int i = 0; i < BATCH; i++) {
                partner.roundTrip();
              }
            })
        .join();
  }

  @Benchmark
  public void selectorWakeup(Selecting partner) {
    partner.roundTrip();
  }

  @Benchmark
  public void process(Piped partner) throws IOException {
    partner.roundTrip();
  }

  /** A thread that answers each call. It ends with the fork, being a daemon. */
  abstract static class Partner {
    private final Semaphore calls = new Semaphore(0);
    private final Semaphore answers = new Semaphore(0);

    Partner(Thread.Builder thread) {
      thread.start(
          () -> {
            while (true) {
              calls.acquireUninterruptibly();
              answers.release();
            }
          });
    }

    final void roundTrip() {
      calls.release();
      answers.acquireUninterruptibly();
    }
  }

  @State(Scope.Benchmark)
  public static class Platform extends Partner {
    public Platform() {
      super(Thread.ofPlatform().daemon());
    }
  }

  @State(Scope.Benchmark)
  public static class Virtual extends Partner {
    public Virtual() {
      super(Thread.ofVirtual());
    }
  }

  /** An event loop that is given a task from another thread. */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init") // JMH calls start first.
  public static class Selecting {
    private final AtomicBoolean called = new AtomicBoolean();
    private final Semaphore answers = new Semaphore(0);

    private Selector selector;

    @Setup
    public void start() throws IOException {
      selector = Selector.open();
      Thread.ofPlatform().daemon().start(this::loop);
    }

    void roundTrip() {
      called.set(true);
      selector.wakeup();
      answers.acquireUninterruptibly();
    }

    private void loop() {
      try {
        while (true) {
          selector.select();
          if (called.getAndSet(false)) {
            answers.release();
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** A process that echoes a byte over pipes. */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init") // JMH calls start first.
  public static class Piped {
    private Process cat;

    @Setup
    public void start() throws IOException {
      cat = new ProcessBuilder("cat").start();
    }

    void roundTrip() throws IOException {
      cat.getOutputStream().write('x');
      cat.getOutputStream().flush();
      if (cat.getInputStream().read() != 'x') {
        throw new IOException("cat gave no echo");
      }
    }

    @TearDown
    public void stop() {
      cat.destroy();
    }
  }
}

package cbench.models;

import cbench.api.Description;
import cbench.api.EventLoop;
import cbench.api.Exchange;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Launch;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Queueing;
import cbench.api.Resource;
import cbench.api.Worker;
import cbench.models.options.QueuePolicy;
import cbench.models.options.WorkerOptions;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;

/** A front process holds the connections and gives each request to a free worker process. */
public final class ForkPool implements HostedModel {

  @Override
  public void serve(Host host) throws IOException, InterruptedException {
    EventLoop loop = host.startLoop("front");
    var dispatcher = new Dispatcher(loop, host.options());
    for (int i = 0; i < dispatcher.size; i++) {
      dispatcher.spawn();
    }
    dispatcher.started.await();
    host.acceptOnto(loop, dispatcher::enqueue);
  }

  private record Waiting(Exchange exchange, long queuedAt) {}

  /** Matches waiting requests with free workers. Only the loop's thread touches its queues. */
  private static final class Dispatcher {
    private final EventLoop loop;
    private final int size;
    private final int maxRequests;
    private final boolean batch;
    private final CountDownLatch started;
    private final QueuePolicy policy;
    private final Queue<Waiting> waiting;
    private final Queue<Worker> free = new ArrayDeque<>();
    private final Queue<Worker> atBarrier = new ArrayDeque<>();

    Dispatcher(EventLoop loop, Options options) {
      this.loop = loop;
      size = WorkerOptions.count(options);
      maxRequests = WorkerOptions.maxRequests(options);
      batch = options.is("refill", "batch");
      started = new CountDownLatch(size);
      policy = QueuePolicy.of(options);
      waiting = policy.newQueue();
    }

    void spawn() {
      loop.spawn(
          worker -> {
            release(worker);
            started.countDown();
          },
          dead -> {
            free.remove(dead);
            atBarrier.remove(dead);
            spawn();
          });
    }

    void enqueue(Exchange exchange) {
      waiting.add(new Waiting(exchange, System.nanoTime()));
      dispatch();
    }

    private void dispatch() {
      while (!waiting.isEmpty() && !free.isEmpty()) {
        Waiting next = waiting.remove();
        Exchange exchange = next.exchange();
        if (policy.expired(next.queuedAt())) {
          exchange.reply(QueuePolicy.EXPIRED);
          continue;
        }
        Worker worker = free.remove();
        worker.run(
            exchange.request(),
            reply -> {
              exchange.reply(reply);
              finished(worker);
            });
      }
    }

    private void finished(Worker worker) {
      if (worker.served() == maxRequests) {
        worker.stop();
      } else if (worker.isAlive()) {
        release(worker);
      }
    }

    private void release(Worker worker) {
      atBarrier.add(worker);
      if (!batch || free.size() + atBarrier.size() == size) {
        free.addAll(atBarrier);
        atBarrier.clear();
        dispatch();
      }
    }
  }

  @Override
  public Description describe() {
    return new Description(
        "fork-pool",
        "A front process hands each request to a free worker process over a Unix socket.",
        List.of(
            WorkerOptions.OPTION,
            WorkerOptions.maxRequestsOption("measures JVM start-up, not fork()"),
            Option.choice(
                "refill",
                "Whether a worker goes on at once, or only when all have finished",
                "sliding",
                "batch"),
            QueuePolicy.ORDER,
            QueuePolicy.MAX_WAIT),
        WorkerOptions.NO_LOCK);
  }

  @Override
  public List<Resource> resources(Options options) {
    Queueing queue = QueuePolicy.of(options).queueing();
    return WorkerOptions.resources(
        options,
        options.is("refill", "batch") ? queue.withDispatch(Queueing.Dispatch.IN_BATCHES) : queue);
  }

  @Override
  public Overhead overhead(Options options) {
    return WorkerOptions.unlessReplaced(options, new Overhead(42, 10, 0));
  }

  @Override
  public Launch launch(Options options) {
    return WorkerOptions.launch(options);
  }
}

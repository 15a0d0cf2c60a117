package cbench.models;

import static java.util.concurrent.TimeUnit.SECONDS;

import cbench.api.Description;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Interpreter;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Queueing;
import cbench.api.Reply;
import cbench.api.Resource;
import cbench.models.options.Admission;
import cbench.models.options.QueuePolicy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** A poller reads requests and queues them; a fixed pool of threads runs them, blocking on I/O. */
public final class ThreadPool implements HostedModel {

  @Override
  public void serve(Host host) throws IOException {
    Options options = host.options();
    int threads = options.count("threads");
    var policy = QueuePolicy.of(options);
    Executor pool = start("worker", threads, policy);
    // A bounded queue would also refuse requests while an idle thread is still waking up.
    var admission = new Admission(threads + mostWaiting(options));
    Interpreter steps = host.interpreter();

    host.acceptOnto(
        host.startLoop("poller"),
        exchange -> {
          if (!admission.enter()) {
            exchange.reply(Reply.OVERLOADED);
            return;
          }
          long queuedAt = System.nanoTime();
          pool.execute(
              () -> {
                Reply reply =
                    policy.expired(queuedAt) ? QueuePolicy.EXPIRED : steps.run(exchange.request());
                admission.leave();
                exchange.reply(reply);
              });
        });
  }

  /** Returns what {@code Executors.newFixedThreadPool} does, with all of its threads started. */
  static Executor start(String name, int threads, QueuePolicy policy) {
    ThreadFactory factory = Thread.ofPlatform().name(name + "-", 0).factory();
    var pool = new ThreadPoolExecutor(threads, threads, 0, SECONDS, policy.newQueue(), factory);
    pool.prestartAllCoreThreads();
    return pool;
  }

  @Override
  public Description describe() {
    return new Description(
        "thread-pool",
        "A poller hands each request to a fixed pool of platform threads, which block on I/O.",
        Option.count("threads", "200", "Threads in the pool"),
        Option.countOrZero(
            "queue",
            "unbounded",
            "Requests that may wait for a thread; any more get 503",
            "unbounded"),
        QueuePolicy.ORDER,
        QueuePolicy.MAX_WAIT);
  }

  @Override
  public List<Resource> resources(Options options) {
    Queueing queue = QueuePolicy.of(options).queueing().withMostWaiting(mostWaiting(options));
    return List.of(
        Resource.heldThroughout("threads", options.count("threads"))
            .sizedBy("threads")
            .queued(queue));
  }

  private static int mostWaiting(Options options) {
    return options.is("queue", "unbounded")
        ? Integer.MAX_VALUE - options.count("threads")
        : options.count("queue");
  }
}

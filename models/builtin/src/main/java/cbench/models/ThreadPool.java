package cbench.models;

import cbench.api.Description;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Interpreter;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Reply;
import cbench.api.Resource;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/** A poller reads requests and queues them; a fixed pool of threads runs them, blocking on I/O. */
public final class ThreadPool implements HostedModel {

  @Override
  public Description describe() {
    return new Description(
        "thread-pool",
        "A poller hands each request to a fixed pool of platform threads, which block on I/O.",
        List.of(
            Option.count("threads", "200", "Threads in the pool"),
            Option.countOrZero(
                "queue",
                "unbounded",
                "Requests that may wait for a thread; any more get 503",
                "unbounded")),
        Map.of());
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of(Resource.heldThroughout("threads", options.count("threads")).sizedBy("threads"));
  }

  @Override
  public void serve(Host host) throws IOException {
    Options options = host.options();
    int threads = options.count("threads");
    Executor pool = FixedPool.start("worker", threads);
    var places =
        new Semaphore(
            options.is("queue", "unbounded")
                ? Integer.MAX_VALUE
                : threads + options.count("queue"));
    Interpreter steps = host.interpreter();

    host.acceptOnto(
        host.startLoop("poller"),
        exchange -> {
          if (!places.tryAcquire()) {
            exchange.reply(Reply.OVERLOADED);
            return;
          }
          pool.execute(
              () -> {
                Reply reply = steps.run(exchange.request());
                places.release();
                exchange.reply(reply);
              });
        });
  }
}

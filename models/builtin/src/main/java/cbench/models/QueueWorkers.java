package cbench.models;

import cbench.api.Description;
import cbench.api.EventLoop;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Launch;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Resource;
import cbench.models.options.QueuePolicy;
import cbench.models.options.WorkerOptions;
import cbench.models.queue.JobLedger;
import cbench.models.queue.JobQueue;
import cbench.models.queue.Redis;
import cbench.runtime.Startup;
import cbench.runtime.server.WorkerSupervisor;
import java.io.IOException;
import java.util.List;

/** The front pushes jobs onto a Redis list; worker processes pop them, and push back results. */
public final class QueueWorkers implements HostedModel {

  @Override
  public void serve(Host host) throws IOException {
    Options options = host.options();
    String redis =
        options.is("redis", "private")
            ? Startup.variable(Redis.PRIVATE.variable())
            : options.text("redis");
    EventLoop front = host.startLoop("front");
    var queue = new JobQueue(front, redis);
    WorkerSupervisor.afterStopping(queue::delete);
    queue.startWorkers(WorkerOptions.count(options), QueuePolicy.of(options));

    if (options.is("reply", "when-done")) {
      host.acceptOnto(
          front, exchange -> queue.submit(exchange.request(), () -> {}, exchange::reply));
    } else {
      var ledger = new JobLedger(System::nanoTime);
      host.page("/jobs", query -> ledger.report(query.equals("reset")));
      host.acceptOnto(
          front,
          exchange -> {
            Request request = exchange.request();
            queue.submit(request, () -> exchange.reply(Reply.accepted(request)), ledger.open());
          });
    }
  }

  @Override
  public Description describe() {
    return new Description(
        "queue-workers",
        "A front process enqueues each request on Redis, from which worker processes take it.",
        List.of(
            WorkerOptions.OPTION,
            Option.choice("reply", "When the client is answered", "when-done", "on-enqueue"),
            new Option(
                "redis",
                Option.Type.ADDRESS,
                List.of("private"),
                "private",
                "The Redis server; a private one is started for the trial"),
            QueuePolicy.ORDER,
            QueuePolicy.MAX_WAIT),
        WorkerOptions.NO_LOCK);
  }

  @Override
  public List<Resource> resources(Options options) {
    return WorkerOptions.resources(options, QueuePolicy.of(options).queueing());
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(92, 18, 20);
  }

  @Override
  public Launch launch(Options options) {
    Launch launch = WorkerOptions.launch(options).withDeferred(options.is("reply", "on-enqueue"));
    if (launch.deferred() && !options.is(QueuePolicy.MAX_WAIT.name(), "off")) {
      throw new IllegalArgumentException(
          "max-wait would drop jobs that reply: on-enqueue has acknowledged");
    }
    return options.is("redis", "private") ? launch.withService(Redis.PRIVATE) : launch;
  }
}

package cbench.models;

import cbench.api.AsyncBackend;
import cbench.api.AsyncInterpreter;
import cbench.api.Description;
import cbench.api.EventLoop;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Placement;
import cbench.api.Resource;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ForkJoinPool;

/** A poller does the I/O; the stages between run on whichever thread of the pool is free. */
public final class ForkJoin implements HostedModel {

  @Override
  public void serve(Host host) throws IOException {
    var pool = new ForkJoinPool(host.options().count("parallelism"));
    EventLoop poller = host.startLoop("poller");
    AsyncBackend driver = poller.backend();
    AsyncBackend resumingOnPool =
        (state, wait) -> driver.call(state, wait).whenCompleteAsync((_, _) -> {}, pool);
    AsyncInterpreter steps = host.asyncInterpreter(resumingOnPool, Placement.on(pool));

    host.acceptOnto(
        poller, exchange -> pool.execute(() -> steps.run(exchange.request(), exchange::reply)));
  }

  @Override
  public Description describe() {
    return new Description(
        "fork-join",
        "CompletableFuture stages run on a work-stealing pool, with non-blocking I/O.",
        Option.count("parallelism", "1/core", "Threads in the pool"));
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of(
        Resource.neverWaiting("threads", options.count("parallelism")).sizedBy("parallelism"));
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(6, 7, 7);
  }
}

package cbench.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.api.Description;
import cbench.api.EventLoop;
import cbench.api.Exchange;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Interpreter;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Queueing;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Resource;
import cbench.api.Step;
import cbench.models.options.QueuePolicy;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Runtimes share nothing. A request is bound to one of them, and waits in that one's queue. */
public final class ParallelRuntime implements HostedModel {

  @Override
  public void serve(Host host) throws IOException {
    var runtimes = new ArrayDeque<Isolate>();
    for (int i = 0; i < host.options().count("runtimes"); i++) {
      runtimes.add(new Isolate(host.interpreter(), QueuePolicy.of(host.options())));
    }
    boolean leastBusy = host.options().is("dispatch", "least-busy");
    Comparator<Isolate> byLoad = Comparator.comparingInt(runtime -> runtime.unfinished);
    EventLoop front = host.startLoop("front");

    host.acceptOnto(
        front,
        exchange -> {
          runtimes.add(runtimes.remove());
          Isolate runtime = leastBusy ? Collections.min(runtimes, byLoad) : runtimes.getFirst();
          runtime.unfinished++;
          CompletableFuture<byte[]> result =
              runtime.run(exchange.request().target().getBytes(UTF_8));
          var _ = result.thenAccept(reply -> front.execute(() -> runtime.finish(exchange, reply)));
        });
  }

  /** A runtime has its own thread, queue and backend connections. Only bytes go in and out. */
  private static final class Isolate {
    private final Executor thread;
    private final QueuePolicy policy;
    private final Interpreter steps;

    /** Only the front's thread touches this. */
    private int unfinished;

    Isolate(Interpreter steps, QueuePolicy policy) {
      this.thread = ThreadPool.start("runtime", 1, policy);
      this.policy = policy;
      this.steps = steps;
    }

    CompletableFuture<byte[]> run(byte[] argument) {
      var result = new CompletableFuture<byte[]>();
      long queuedAt = System.nanoTime();
      thread.execute(
          () -> {
            Request request = Request.parse(new String(argument, UTF_8));
            Reply reply = policy.expired(queuedAt) ? QueuePolicy.EXPIRED : steps.run(request);
            result.complete(reply.line().getBytes(UTF_8));
          });
      return result;
    }

    void finish(Exchange exchange, byte[] reply) {
      unfinished--;
      exchange.reply(Reply.parse(new String(reply, UTF_8)));
    }
  }

  @Override
  public Description describe() {
    return new Description(
        "parallel-runtime",
        "Share-nothing runtimes, each a thread with its own queue, take and return copies through futures.",
        List.of(
            Option.count("runtimes", "4/core", "Runtimes, each running one request at a time"),
            Option.choice(
                "dispatch", "Which runtime's queue gets a request", "least-busy", "round-robin"),
            QueuePolicy.ORDER,
            QueuePolicy.MAX_WAIT),
        Map.of(Step.Kind.LOCKED, "runtimes share no state, and so no lock"));
  }

  @Override
  public List<Resource> resources(Options options) {
    Queueing.Dispatch dispatch =
        options.is("dispatch", "least-busy")
            ? Queueing.Dispatch.LEAST_BUSY
            : Queueing.Dispatch.IN_TURN;
    return List.of(
        Resource.heldThroughout("runtimes", options.count("runtimes"))
            .sizedBy("runtimes")
            .queued(QueuePolicy.of(options).queueing().withDispatch(dispatch)));
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(17, 18, 5);
  }
}

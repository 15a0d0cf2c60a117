package cbench.models;

import cbench.api.Description;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Interpreter;
import cbench.api.Launch;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Resource;
import cbench.api.Step;
import cbench.models.options.Admission;
import cbench.models.options.SliceOption;
import cbench.runtime.Startup;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Blocking code on a virtual thread for each connection, which leaves its carrier to wait. */
public final class VirtualThreads implements HostedModel {

  @Override
  public void serve(Host host) throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    Options options = host.options();
    Interpreter steps =
        Admission.of(options).guard(host.interpreter(threads, SliceOption.nanos(options)));
    Interpreter onNewThread =
        request -> CompletableFuture.supplyAsync(() -> steps.run(request), threads).join();
    Interpreter handler = perRequest(options) ? onNewThread : steps;
    // The acceptor is virtual too, as a busy carrier never runs what a platform thread starts.
    Callable<Void> acceptor =
        () -> {
          while (true) {
            SocketChannel client = host.accept();
            threads.execute(() -> host.converse(client, handler));
          }
        };
    threads.submit(acceptor).get();
  }

  /**
   * A user's code may keep things in thread-locals, so it gets a new thread each time, as in
   * Tomcat.
   */
  private static boolean perRequest(Options options) {
    return options.is("per", "auto") ? !Startup.calls().isEmpty() : options.is("per", "request");
  }

  @Override
  public Description describe() {
    return new Description(
        "virtual-threads",
        "A virtual thread for each connection runs blocking code on a few carrier threads.",
        Option.count("carriers", "1/core", "Platform threads that run the virtual ones"),
        SliceOption.OPTION,
        Admission.LIMIT,
        Option.choice(
            "per",
            "What gets a thread; auto is a request if there are call steps, and else a connection",
            "auto",
            "connection",
            "request"));
  }

  @Override
  public List<Resource> resources(Options options) {
    return Admission.with(
        options,
        carriers(options.count("carriers"))
            .sizedBy("carriers")
            .queued(SliceOption.queueing(options)));
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(15, 7, 18);
  }

  @Override
  public Launch launch(Options options) {
    return withCarriers(Launch.DEFAULT, options.count("carriers"));
  }

  public static Resource carriers(int count) {
    return Resource.perBranch("carriers", count, Step.Kind.matching(VirtualThreads::holdsCarrier));
  }

  private static boolean holdsCarrier(Step.Kind kind) {
    return switch (kind) {
      case CPU, PIN, FILE -> true;
      case WAIT,
          BLOCK,
          ALLOC,
          LEAK,
          SQL,
          CALL,
          RESPOND,
          HOLD,
          TRANSACTION,
          PARALLEL,
          LOCKED,
          SEQUENCE ->
          false;
    };
  }

  /** Fixes the number of carriers. By default the JDK adds spare ones while a file is synced. */
  public static Launch withCarriers(Launch launch, int count) {
    return launch
        .withJvmFlags(
            List.of(
                "-Djdk.virtualThreadScheduler.parallelism=" + count,
                "-Djdk.virtualThreadScheduler.maxPoolSize=" + count))
        .withLimit("spare carriers", "none");
  }
}

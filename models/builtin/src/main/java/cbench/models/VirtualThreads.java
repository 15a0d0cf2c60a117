package cbench.models;

import cbench.api.Description;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Interpreter;
import cbench.api.Launch;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Resource;
import cbench.api.Step;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Blocking code on a virtual thread for each connection, which leaves its carrier to wait. */
public final class VirtualThreads implements HostedModel {

  @Override
  public Description describe() {
    return new Description(
        "virtual-threads",
        "A virtual thread for each connection runs blocking code on a few carrier threads.",
        List.of(
            Option.count("carriers", "1/core", "Platform threads that run the virtual ones"),
            Slice.OPTION),
        Map.of());
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of(carriers(options.count("carriers")).sizedBy("carriers"));
  }

  @Override
  public Launch launch(Options options) {
    return withCarriers(Launch.DEFAULT, options.count("carriers"));
  }

  @Override
  public void serve(Host host) throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    Interpreter steps = host.interpreter(threads, Slice.nanos(host.options()));
    // Virtual as well: a busy carrier never gets to threads that a platform thread started.
    Callable<Void> acceptor =
        () -> {
          while (true) {
            SocketChannel client = host.accept();
            threads.execute(() -> host.converse(client, steps));
          }
        };
    threads.submit(acceptor).get();
  }

  static Resource carriers(int count) {
    return Resource.perBranch(
        "carriers", count, Set.of(Step.Kind.CPU, Step.Kind.PIN, Step.Kind.FILE));
  }

  /** Makes the count exact: left alone, the JDK adds spare carriers while a file is synced. */
  static Launch withCarriers(Launch launch, int count) {
    return launch
        .withJvmFlags(
            List.of(
                "-Djdk.virtualThreadScheduler.parallelism=" + count,
                "-Djdk.virtualThreadScheduler.maxPoolSize=" + count))
        .withLimit("spare carriers", "none");
  }
}

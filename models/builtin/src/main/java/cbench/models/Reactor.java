package cbench.models;

import cbench.api.AsyncInterpreter;
import cbench.api.Description;
import cbench.api.EventLoop;
import cbench.api.Exchange;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Launch;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Placement;
import cbench.api.Resource;
import cbench.api.Step;
import cbench.models.options.Admission;
import cbench.models.options.QueuePolicy;
import cbench.models.options.SliceOption;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Each loop is one thread that waits for any of its sockets, and runs whatever that resumes. */
public final class Reactor implements HostedModel {

  @Override
  public void serve(Host host) throws IOException {
    Options options = host.options();
    int offloadThreads = options.count("offload");
    Executor offload =
        offloadThreads == 0 ? null : ThreadPool.start("offload", offloadThreads, QueuePolicy.FIFO);
    var admission = Admission.of(options);

    var loops = new ArrayList<Consumer<SocketChannel>>();
    for (int i = 0; i < options.count("loops"); i++) {
      EventLoop loop = host.eventLoop();
      var placement =
          new Placement(loop, offload, options.is("io", "blocking"), SliceOption.nanos(options));
      AsyncInterpreter steps = admission.guard(host.asyncInterpreter(loop.backend(), placement));
      Consumer<Exchange> handler = exchange -> steps.run(exchange.request(), exchange::reply);
      loops.add(client -> loop.adopt(client, handler));
      Thread.ofPlatform().name("loop-" + i).start(() -> runLoop(loop, options.is("poll", "busy")));
    }
    for (int next = 0; ; next = (next + 1) % loops.size()) {
      loops.get(next).accept(host.accept());
    }
  }

  private static void runLoop(EventLoop loop, boolean busy) {
    while (true) {
      if (busy) {
        loop.pollEvents();
      } else {
        loop.awaitEvents();
      }
      loop.runTasks();
    }
  }

  @Override
  public Description describe() {
    return new Description(
        "reactor",
        "Selector loops with non-blocking I/O, on which steps resume as callbacks.",
        Option.count("loops", "1/core", "Event loops, which take new connections in turn"),
        SliceOption.OPTION,
        Option.countOrZero("offload", "0", "Threads that take blocking steps off the loops"),
        Option.choice("io", "The driver that wait steps use", "non-blocking", "blocking"),
        Option.choice(
            "poll",
            "How a loop learns of ready sockets; busy never sleeps",
            "epoll",
            "poll",
            "busy"),
        Admission.LIMIT);
  }

  @Override
  public List<Resource> resources(Options options) {
    Set<Step.Kind> blocking = Step.Kind.alwaysBlocking();
    if (options.is("io", "blocking")) {
      blocking.add(Step.Kind.WAIT);
    }
    int offload = options.count("offload");
    Set<Step.Kind> onLoop =
        offload > 0 ? EnumSet.noneOf(Step.Kind.class) : EnumSet.copyOf(blocking);
    onLoop.add(Step.Kind.CPU);
    Resource loops =
        Resource.perBranch("event loops", options.count("loops"), onLoop)
            .sizedBy("loops")
            .queued(SliceOption.queueing(options))
            .byConnection();
    return offload == 0
        ? Admission.with(options, loops)
        : Admission.with(
            options,
            loops,
            Resource.perBranch("offload threads", offload, blocking).sizedBy("offload"));
  }

  @Override
  public Overhead overhead(Options options) {
    if (!options.is("poll", "epoll")) {
      throw new IllegalArgumentException(
          "the cost of polling in another way than with epoll is not known");
    }
    return new Overhead(13, 6, 2);
  }

  @Override
  public Launch launch(Options options) {
    return options.is("poll", "poll")
        ? Launch.DEFAULT.withJvmFlags(
            List.of("-Djava.nio.channels.spi.SelectorProvider=sun.nio.ch.PollSelectorProvider"))
        : Launch.DEFAULT;
  }
}

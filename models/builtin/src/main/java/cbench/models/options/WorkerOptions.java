package cbench.models.options;

import cbench.api.Launch;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Queueing;
import cbench.api.Resource;
import cbench.api.Step;
import java.util.List;
import java.util.Map;

/** The options and bounds of the models that run their requests in a pool of processes. */
public final class WorkerOptions {
  public static final Option OPTION =
      Option.count("workers", "4/core", "Worker processes, each running one request at a time");

  public static final Map<Step.Kind, String> NO_LOCK =
      Map.of(Step.Kind.LOCKED, "worker processes share no memory, and so no lock");

  private static final String MAX_REQUESTS = "max-requests";
  private static final String UNLIMITED = "unlimited";

  private WorkerOptions() {}

  public static int count(Options options) {
    return options.count(OPTION.name());
  }

  public static List<Resource> resources(Options options, Queueing queueing) {
    return List.of(
        Resource.heldThroughout("workers", count(options)).sizedBy(OPTION.name()).queued(queueing));
  }

  /** Returns {@code overhead}, which holds only as long as no worker is replaced. */
  public static Overhead unlessReplaced(Options options, Overhead overhead) {
    if (maxRequests(options) > 0) {
      throw new IllegalArgumentException(
          "the cost of replacing a worker, as max-requests asks, is not known");
    }
    return overhead;
  }

  /** Returns the launch of a model whose workers are JVMs. */
  public static Launch launch(Options options) {
    return Launch.DEFAULT.withWorkerJvms(count(options));
  }

  /** Returns the option that replaces workers; {@code atOne} says what a value of 1 means. */
  public static Option maxRequestsOption(String atOne) {
    String summary = "Requests after which a worker is replaced; 1 " + atOne;
    return Option.count(MAX_REQUESTS, UNLIMITED, summary, UNLIMITED);
  }

  /** Returns how many requests a worker serves before it is replaced, or 0 if there is no limit. */
  public static int maxRequests(Options options) {
    return options.is(MAX_REQUESTS, UNLIMITED) ? 0 : options.count(MAX_REQUESTS);
  }
}

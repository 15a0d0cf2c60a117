package cbench.models;

import cbench.api.Launch;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Resource;
import cbench.api.Step;
import java.util.List;
import java.util.Map;

/** The options and bounds of the models that run their requests in a pool of processes. */
final class Workers {
  static final Option OPTION =
      Option.count("workers", "4/core", "Worker processes, each running one request at a time");

  static final Map<Step.Kind, String> NO_LOCK =
      Map.of(Step.Kind.LOCKED, "worker processes share no memory, and so no lock");

  private static final String MAX_REQUESTS = "max-requests";
  private static final String UNLIMITED = "unlimited";

  private Workers() {}

  static int count(Options options) {
    return options.count(OPTION.name());
  }

  static List<Resource> resources(Options options) {
    return List.of(Resource.heldThroughout("workers", count(options)).sizedBy(OPTION.name()));
  }

  /** For workers that are JVMs. */
  static Launch launch(Options options) {
    return Launch.DEFAULT.withWorkerJvms(count(options));
  }

  /** The option that replaces workers; {@code atOne} says what a value of 1 comes to. */
  static Option maxRequestsOption(String atOne) {
    String summary = "Requests after which a worker is replaced; 1 " + atOne;
    return Option.count(MAX_REQUESTS, UNLIMITED, summary, UNLIMITED);
  }

  /** 0 when unlimited. */
  static int maxRequests(Options options) {
    return options.is(MAX_REQUESTS, UNLIMITED) ? 0 : options.count(MAX_REQUESTS);
  }
}

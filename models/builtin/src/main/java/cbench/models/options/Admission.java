package cbench.models.options;

import cbench.api.AsyncInterpreter;
import cbench.api.Interpreter;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Queueing;
import cbench.api.Reply;
import cbench.api.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** A bound on the requests in progress. Any more are refused at once. It is thread-safe. */
public final class Admission {
  public static final Option LIMIT =
      Option.count("limit", "unlimited", "Requests in progress; any more get 503", "unlimited");

  private final Semaphore places;

  public Admission(int limit) {
    places = new Semaphore(limit);
  }

  public static Admission of(Options options) {
    return new Admission(
        options.is(LIMIT.name(), "unlimited") ? Integer.MAX_VALUE : options.count(LIMIT.name()));
  }

  /** Returns the model's other resources, and the limit if there is one. */
  public static List<Resource> with(Options options, Resource... others) {
    var resources = new ArrayList<>(List.of(others));
    if (!options.is(LIMIT.name(), "unlimited")) {
      resources.add(
          Resource.heldThroughout("admitted requests", options.count(LIMIT.name()))
              .queued(Queueing.FIFO.withMostWaiting(0)));
    }
    return resources;
  }

  /** Takes a place if one is free. Call {@link #leave} before the reply is sent. */
  public boolean enter() {
    return places.tryAcquire();
  }

  public void leave() {
    places.release();
  }

  public Interpreter guard(Interpreter steps) {
    return request -> {
      if (!enter()) {
        return Reply.OVERLOADED;
      }
      Reply reply = steps.run(request);
      leave();
      return reply;
    };
  }

  public AsyncInterpreter guard(AsyncInterpreter steps) {
    return (request, done) -> {
      if (!enter()) {
        done.accept(Reply.OVERLOADED);
        return;
      }
      steps.run(
          request,
          reply -> {
            leave();
            done.accept(reply);
          });
    };
  }
}

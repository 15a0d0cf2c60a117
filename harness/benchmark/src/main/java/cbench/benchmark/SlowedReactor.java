package cbench.benchmark;

import cbench.api.AsyncInterpreter;
import cbench.api.Description;
import cbench.api.EventLoop;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Option;
import cbench.api.Options;
import cbench.api.Placement;
import cbench.api.Resource;
import cbench.api.Xorshift;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A reactor with a slow-down of known size, for the gate to find. */
public final class SlowedReactor implements HostedModel {
  private int state = 1;

  @Override
  public Description describe() {
    return new Description(
        "slowed-reactor",
        "One event loop that does needless work for each request.",
        List.of(
            new Option("rounds", Option.Type.COUNT_OR_ZERO, List.of(), "0", "The needless work")),
        Map.of());
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of(Resource.neverWaiting("event loops", 1));
  }

  @Override
  public void serve(Host host) throws IOException {
    int rounds = host.options().count("rounds");
    EventLoop loop = host.startLoop("loop");
    AsyncInterpreter steps = host.asyncInterpreter(loop.backend(), Placement.on(loop));
    host.acceptOnto(
        loop,
        exchange -> {
          state = Xorshift.run(state, rounds);
          steps.run(exchange.request(), exchange::reply);
        });
  }
}

package com.example;

import cbench.api.Description;
import cbench.api.Host;
import cbench.api.HostedModel;
import cbench.api.Interpreter;
import cbench.api.Options;
import cbench.api.Resource;
import java.io.IOException;
import java.util.List;

/** A poller reads requests, and starts a thread for each. */
public final class ThreadPerRequest implements HostedModel {
  @Override
  public void serve(Host host) throws IOException {
    Interpreter steps = host.interpreter();
    host.acceptOnto(
        host.startLoop("poller"),
        exchange -> Thread.ofPlatform().start(() -> exchange.reply(steps.run(exchange.request()))));
  }

  @Override
  public Description describe() {
    return new Description("thread-per-request", "A new platform thread for each request.");
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of();
  }
}

package cbench.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The generator beside other load tools, all watched from outside in the same way. */
final class GeneratorRows {
  private static final int CROWD = 10_000;

  private GeneratorRows() {}

  static List<Row> latency(Site site) throws IOException {
    try (var field = new Field(site, "wrk2");
        var server = new Reference(site.serverCore(), Duration.ofMillis(2))) {
      // The server's own code must be compiled before it can keep time.
      Command.ours(site).start(server, 20_000, 64, 2).await();
      field.play(
          Benchmark.ROUNDS,
          client -> {
            Client.Load load = client.start(server, 1000, 10, 3);
            server.takeMedianMicros();
            return load.await() - server.takeMedianMicros();
          });
      return List.of(
          Target.atMost(50, 15, " µs")
              .judge(
                  "Median latency error, 2 ms server, 1,000/s",
                  Math.abs(field.mean("cbench")),
                  field.peers(" µs")));
    }
  }

  static List<Row> cpu(Site site) throws IOException {
    try (var field = new Field(site, "wrk");
        var server = new Reference(site.serverCore(), Duration.ZERO)) {
      Command.ours(site).start(server, 0, 64, 2).await();
      var startUp = new ArrayList<Double>();
      field.play(
          Benchmark.ROUNDS,
          client -> {
            Client.Load load = underWay(server, client, 64, 6);
            if (client.name().equals("cbench")) {
              startUp.add(load.cpuSeconds());
            }
            pause(Duration.ofMillis(2500));
            double cpu = load.cpuSeconds();
            long answered = server.answered();
            pause(Duration.ofSeconds(3));
            double thousands = (server.answered() - answered) / (load.cpuSeconds() - cpu) / 1e3;
            load.await();
            return thousands;
          });
      String beside =
          "cbench %sk, after %s CPU-seconds to start; %s"
              .formatted(
                  Row.number(field.mean("cbench")),
                  Row.number(startUp.stream().mapToDouble(s -> s).average().orElseThrow()),
                  field.peers("k"));
      return List.of(
          Target.atLeast(1, 1.2, "× wrk")
              .judge(
                  "Generator's requests per CPU-second, 64 connections",
                  field.mean("cbench") / field.mean("wrk"),
                  beside));
    }
  }

  static List<Row> memory(Site site) throws IOException {
    try (var field = new Field(site, "wrk");
        var server = new Reference(site.serverCore(), Duration.ZERO)) {
      var early = new ArrayList<Double>();
      field.play(
          1,
          client -> {
            boolean ours = client.name().equals("cbench");
            Client.Load load = underWay(server, client, CROWD, ours ? 21 : 6);
            pause(Duration.ofSeconds(5));
            if (ours) {
              early.add(load.peakMb());
              pause(Duration.ofSeconds(15));
            }
            double peak = load.peakMb();
            load.await();
            return peak;
          });
      return List.of(
          Target.atMost(200, 200, " MB")
              .judge(
                  "Generator's memory, 10,000 connections",
                  field.mean("cbench"),
                  field.peers(" MB")),
          Target.atMost(1.05, 1.05, "×")
              .judge(
                  "The same after 20 s, over that after 5 s",
                  field.mean("cbench") / early.getFirst(),
                  ""));
    }
  }

  /** Starts the tool flat out, and returns once the server has had requests from it. */
  private static Client.Load underWay(Reference server, Client client, int connections, int seconds)
      throws IOException {
    Client.Load load = client.start(server, 0, connections, seconds);
    for (long before = server.answered();
        server.answered() == before;
        pause(Duration.ofMillis(5))) {
      if (load.medianMicros().isDone()) {
        throw Client.Load.ended();
      }
    }
    return load;
  }

  private static void pause(Duration time) {
    new CompletableFuture<Boolean>()
        .completeOnTimeout(true, time.toNanos(), TimeUnit.NANOSECONDS)
        .join();
  }
}

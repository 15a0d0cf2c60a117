package cbench.reports.analysis;

import cbench.results.Claim.Selector;
import cbench.results.Failure;
import cbench.results.Load;
import cbench.results.Measurement.Cpu;
import cbench.results.Measurement.Jobs;
import cbench.results.Measurement.Moment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Made-up runs in the shapes that scenarios have. The figures are plausible, and mean nothing. */
public final class SampleRuns {
  static final List<String> MODELS =
      List.of(
          "thread-per-core",
          "thread-pool",
          "reactor",
          "virtual-threads",
          "fork-pool",
          "parallel-runtime");

  private SampleRuns() {}

  static MadeUpRun baseline() {
    return baseline(3, 1);
  }

  public static MadeUpRun baseline(int rounds, int seed) {
    var run = new MadeUpRun();
    for (int round = 1; round <= rounds; round++) {
      for (int i = 0; i < MODELS.size(); i++) {
        for (Load load :
            List.of(
                MadeUpRun.REST, MadeUpRun.percent(20), MadeUpRun.percent(80), MadeUpRun.USERS)) {
          run.add(
              served(
                  new Draft(MODELS.get(i), round, load),
                  i == 0 ? 246 : 497 - 1.5 * i * i / 2,
                  60 + 15 * i,
                  seed));
        }
      }
    }
    return run.claim(
            "One blocking thread per core leaves half the CPU idle",
            "cpu.idle_pct",
            MadeUpRun.of("thread-per-core", MadeUpRun.USERS),
            null,
            48.0,
            53.0)
        .claim(
            "An event loop serves twice as much",
            "throughput_rps",
            MadeUpRun.of("reactor", MadeUpRun.USERS),
            MadeUpRun.of("thread-per-core", MadeUpRun.USERS),
            1.9,
            null)
        .claim(
            "A large enough pool is far slower than the event loop",
            "throughput_rps",
            MadeUpRun.of("thread-pool", MadeUpRun.USERS),
            MadeUpRun.of("reactor", MadeUpRun.USERS),
            null,
            0.9);
  }

  /** Returns a run whose number of users follows a variable. */
  public static MadeUpRun variable() {
    var run = new MadeUpRun();
    for (int round = 1; round <= 3; round++) {
      for (int n : List.of(1, 4, 16, 256, 4000)) {
        for (String name : List.of("pool", "reactor")) {
          run.add(
              served(
                  new Draft(name, round, MadeUpRun.users(n))
                      .with(draft -> draft.variables = Map.of("n", "" + n)),
                  n == 1 ? 245 : 495,
                  name.equals("pool") ? 60 + n / 8.0 : 60,
                  1));
        }
      }
    }
    return run.claim(
        "Too many threads cost memory",
        "memory_mb",
        new Selector("pool", Map.of("n", "4000"), MadeUpRun.users(4000), null),
        new Selector("pool", Map.of("n", "4"), MadeUpRun.users(4), null),
        2.0,
        null);
  }

  public static MadeUpRun option(int values, int rounds) {
    var run = new MadeUpRun();
    for (int round = 1; round <= rounds; round++) {
      for (Load load :
          List.of(
              MadeUpRun.percent(20),
              MadeUpRun.percent(40),
              MadeUpRun.percent(80),
              MadeUpRun.percent(90),
              MadeUpRun.USERS)) {
        run.add(served(new Draft("reactor", round, load), 496, 55, 1));
        for (int n = 1; n <= values; n++) {
          run.add(
              served(
                  new Draft("pool[threads=" + n * n + "]", round, load),
                  n == 1 ? 246 : 494 - n,
                  60 + n * n / 4.0,
                  1));
        }
      }
    }
    return run.claim(
        "More threads serve more",
        "throughput_rps",
        MadeUpRun.of("pool[threads=16]", MadeUpRun.USERS),
        MadeUpRun.of("pool[threads=1]", MadeUpRun.USERS),
        1.8,
        null);
  }

  /** Returns a mix of requests, with everything that can go wrong in a run. */
  public static MadeUpRun troubled() {
    var run = new MadeUpRun();
    run.complete = false;
    run.workload = Map.of("fast", "1 ms CPU", "slow", "500 ms wait");
    run.notes = List.of("The server shared its core with the harness.");
    run.limits = Map.of("connections", "unlimited");
    run.flameGraph = "profiles/flame graph.html";
    Load load = new Load.Rate(300.0);
    for (int round = 1; round <= 3; round++) {
      double r = round;
      run.add(
          served(new Draft("pool", round, load), 495, 80, 1)
              .ok("fast", 1200, 400 + 40 * r)
              .ok("slow", 60, 950)
              .timedOut(30, 2000));
      run.add(
          served(new Draft("reactor", round, load), 495, 60, 1)
              .ok("fast", 1200, 1.2 + r / 50)
              .ok("slow", 60, 502)
              .failed(40));
      run.add(
          served(new Draft("queue", round, load), 495, 160, 1)
              .ok("fast", 1200, 0.4 + r / 50)
              .ok("slow", 60, 0.5)
              .with(draft -> draft.jobs = new Jobs(6 + r, 510 + r, 14))
              .harnessBound());
    }
    run.add(
        new Draft("pool", 4, load)
            .with(draft -> draft.problems = List.of("the generator stalled for 500 ms")));
    run.failures.add(
        new Failure(
            "fork-pool",
            Map.of(),
            1,
            "the server exited",
            137,
            List.of("java.lang.OutOfMemoryError: Java heap space", "\tat Worker.run"),
            false));
    return run.claim(
        "Slow requests starve the fast ones in a pool",
        "latency_ms.p50",
        new Selector("pool", Map.of(), load, "fast"),
        new Selector("reactor", Map.of(), load, "fast"),
        10.0,
        null);
  }

  /** Fills in a server of the given capacity under the draft's load, with seeded noise. */
  public static Draft served(Draft draft, double capacity, double memory, int seed) {
    var random =
        new SplittableRandom(
            Objects.hash(draft.contender, draft.round, draft.load.toString(), seed));
    DoubleUnaryOperator noisy = spread -> 1 + spread * random.nextGaussian();
    boolean closed = draft.load.fields().users() != null;
    double offered = closed ? capacity : draft.load.fields().rate();
    double served = Math.min(offered, capacity) * noisy.applyAsDouble(0.001);
    double overhead =
        0.05
            + served
                / capacity
                * Math.max(0.3, (capacity < 300 ? 0.6 : 100 - capacity / 5 - 0.4))
                * noisy.applyAsDouble(0.05);
    draft.cpu =
        new Cpu(
            served / 5,
            overhead,
            0.1,
            Math.max(0, 99.9 - served / 5 - overhead),
            served == 0 ? null : 2000 + overhead * 1e4 / served);
    draft.memory = memory * noisy.applyAsDouble(0.01);
    draft.threads = (int) memory / 3;
    if (offered == 0) {
      return draft;
    }
    draft.throughput = served;
    draft.limit =
        Draft.limit(capacity < 300 ? 250 : 500, capacity < 300 ? "threads" : "CPU", 500.0);
    draft.switches = memory / 30 * noisy.applyAsDouble(0.02);
    draft.gc = 2 * noisy.applyAsDouble(0.1);
    double queueing =
        (closed
                ? draft.load.fields().users() * 1000 / capacity
                : offered > capacity ? 900 : 2 * offered / (capacity - offered))
            * noisy.applyAsDouble(0.02);
    for (int i = 0; i < offered * 5; i++) {
      draft.ok(
          1,
          4
              + memory / 1000
              + queueing
                  * (closed
                      ? Math.max(0.1, noisy.applyAsDouble(memory / 600))
                      : random.nextExponential()));
    }
    draft.timeline =
        IntStream.rangeClosed(1, 20)
            .mapToObj(
                i -> {
                  double median =
                      (4 + queueing * (offered > capacity ? i / 10.0 : 1))
                          * noisy.applyAsDouble(0.04);
                  return new Moment(
                      i / 4.0,
                      (long) served / 4,
                      median,
                      median * 1.5,
                      median * (1.6 + random.nextDouble()),
                      memory * 0.7 + i * memory / 500,
                      null);
                })
            .toList();
    return draft;
  }
}

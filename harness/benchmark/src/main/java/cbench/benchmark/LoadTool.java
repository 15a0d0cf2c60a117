package cbench.benchmark;

import cbench.harness.CannotMeasure;
import cbench.harness.os.Linux;
import cbench.harness.os.ProcFiles;
import cbench.harness.rig.FixedDelayServer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.LongSupplier;

/** A load tool, on one core with one thread. */
interface LoadTool extends AutoCloseable {
  String name();

  /** Starts a load that ends by itself: at {@code rate}, or flat out if that is 0. */
  Running start(FixedDelayServer server, int rate, int connections, int seconds) throws IOException;

  @Override
  default void close() {}

  /** A tool's running process, and the median latency that it will report. */
  record Running(ProcessHandle process, CompletableFuture<Double> medianMicros) {
    double cpuSeconds() {
      return Linux.cpuNanos((int) process.pid()).orElseThrow(Running::ended) / 1e9;
    }

    /** Returns once the server, which counts what it has {@code answered}, has had its requests. */
    Running awaitRequests(LongSupplier answered) {
      for (long before = answered.getAsLong();
          answered.getAsLong() == before;
          Benchmark.pause(Duration.ofMillis(5))) {
        if (medianMicros.isDone()) {
          throw ended();
        }
      }
      return this;
    }

    /** Watches a load of 6 s that has just begun, once it is warm, and waits for its end. */
    double thousandsPerCpuSecond(LongSupplier answered) {
      Benchmark.pause(Duration.ofMillis(2500));
      double cpu = cpuSeconds();
      long before = answered.getAsLong();
      Benchmark.pause(Duration.ofSeconds(3));
      double thousands = (answered.getAsLong() - before) / (cpuSeconds() - cpu) / 1e3;
      await();
      return thousands;
    }

    /** Returns the most memory that has been resident so far. */
    double peakMb() {
      long kilobytes = ProcFiles.value("/proc/" + process.pid() + "/status", "VmHWM:");
      if (kilobytes == 0) {
        throw ended();
      }
      return kilobytes * 1024 / 1e6;
    }

    double await() {
      try {
        return medianMicros.join();
      } catch (CompletionException e) {
        throw new CannotMeasure(String.valueOf(e.getMessage()), e);
      }
    }

    static CannotMeasure ended() {
      return new CannotMeasure("a load tool ended early");
    }
  }
}

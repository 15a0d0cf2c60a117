package cbench.benchmark;

import cbench.harness.CannotMeasure;
import cbench.harness.os.Linux;
import cbench.harness.os.ProcFiles;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A load tool, on one core with one thread. */
interface Client extends AutoCloseable {
  String name();

  /** Starts a load that ends by itself: at {@code rate}, or flat out if that is 0. */
  Load start(Reference server, int rate, int connections, int seconds) throws IOException;

  @Override
  default void close() {}

  /** A load under way, and the median latency that the tool will report. */
  record Load(ProcessHandle process, CompletableFuture<Double> medianMicros) {
    double cpuSeconds() {
      return Linux.cpuNanos((int) process.pid()).orElseThrow(Load::ended) / 1e9;
    }

    /** The most that has been resident so far. */
    double peakMb() {
      Matcher peak =
          Pattern.compile("VmHWM:\\s*(\\d+)")
              .matcher(ProcFiles.read("/proc/" + process.pid() + "/status"));
      if (!peak.find()) {
        throw ended();
      }
      return Long.parseLong(peak.group(1)) * 1024 / 1e6;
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

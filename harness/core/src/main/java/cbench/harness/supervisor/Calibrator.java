package cbench.harness.supervisor;

import cbench.api.Xorshift;
import cbench.harness.CannotMeasure;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times the CPU step on the thread's own CPU clock, in a process of its own on the server's cores.
 * It does so first on one thread, and then on as many as its argument says at once.
 */
final class Calibrator {
  private static final Pattern RESULT = Pattern.compile("calibrated (\\S+) (\\S+) (\\S+)");
  private static final int SAMPLES = 41;
  private static final int SAMPLE_ROUNDS = 4_000_000;

  private Calibrator() {}

  /** The result is stored here, so that the compiler cannot drop the work. */
  private static volatile int state = 1;

  public static void main(String[] arguments) {
    for (int i = 0; i < 10_000; i++) {
      compute(5_000);
    }
    double[] alone = speeds();
    double median = alone[SAMPLES / 2];
    double spread = 100 * (alone[SAMPLES * 3 / 4] - alone[SAMPLES / 4]) / median;
    int cores = Integer.parseInt(arguments[0]);
    double together = cores == 1 ? median : together(cores);
    System.out.println("calibrated " + median + " " + spread + " " + 100 * (median / together - 1));
  }

  /** Runs that many threads at once, and returns the mean of their median speeds. */
  private static double together(int cores) {
    try (ExecutorService threads = Executors.newFixedThreadPool(cores)) {
      List<CompletableFuture<double[]>> running =
          Stream.generate(() -> CompletableFuture.supplyAsync(Calibrator::speeds, threads))
              .limit(cores)
              .toList();
      return running.stream().mapToDouble(each -> each.join()[SAMPLES / 2]).average().orElseThrow();
    }
  }

  /** Returns sorted samples of the speed, in rounds per millisecond. */
  private static double[] speeds() {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    var speeds = new double[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
      long start = clock.getCurrentThreadCpuTime();
      compute(SAMPLE_ROUNDS);
      speeds[i] = SAMPLE_ROUNDS * 1e6 / (clock.getCurrentThreadCpuTime() - start);
    }
    Arrays.sort(speeds);
    return speeds;
  }

  private static void compute(int rounds) {
    int seed = state;
    state = Xorshift.run(seed, rounds);
  }

  static Host.Calibration read(String output) {
    Matcher result = RESULT.matcher(output);
    if (!result.find()) {
      throw new CannotMeasure("could not calibrate the CPU step: " + output);
    }
    return new Host.Calibration(
        Double.parseDouble(result.group(1)),
        Double.parseDouble(result.group(2)),
        Double.parseDouble(result.group(3)));
  }
}

package cbench.harness.host;

import cbench.api.Xorshift;
import cbench.harness.CannotMeasure;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times the CPU step on its own thread's CPU clock, in a process of its own on a server core. */
final class Calibrator {
  private static final Pattern RESULT = Pattern.compile("calibrated (\\S+) (\\S+)");
  private static final int SAMPLES = 41;
  private static final int SAMPLE_ROUNDS = 4_000_000;

  private Calibrator() {}

  public static void main(String[] arguments) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    int state = 1;
    for (int i = 0; i < 10_000; i++) {
      state = Xorshift.run(state, 5_000);
    }
    var speeds = new double[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
      long start = clock.getCurrentThreadCpuTime();
      state = Xorshift.run(state, SAMPLE_ROUNDS);
      speeds[i] = SAMPLE_ROUNDS * 1e6 / (clock.getCurrentThreadCpuTime() - start);
    }
    Arrays.sort(speeds);
    double median = speeds[SAMPLES / 2];
    double spread = 100 * (speeds[SAMPLES * 3 / 4] - speeds[SAMPLES / 4]) / median;
    // The state is printed so that the compiler cannot drop the work.
    System.out.println("calibrated " + median + " " + spread + " " + state);
  }

  static Host.Calibration read(String output) {
    Matcher result = RESULT.matcher(output);
    if (!result.find()) {
      throw new CannotMeasure("could not calibrate the CPU step: " + output);
    }
    return new Host.Calibration(
        Double.parseDouble(result.group(1)), Double.parseDouble(result.group(2)));
  }
}

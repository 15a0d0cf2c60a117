package cbench.harness.assess;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The counts that a server which answers first and works later gives at {@code /jobs}. */
public record JobAccount(long done, long pending, long sum, long backlog, long p50Us, long p99Us) {
  private static final Pattern LINE =
      Pattern.compile(
          "done=(\\d+) pending=(\\d+) sum=(\\d+) backlog=(\\d+) p50_us=(\\d+) p99_us=(\\d+)");

  public static JobAccount parse(String text) {
    Matcher line = LINE.matcher(text.strip());
    if (!line.matches()) {
      throw new TrialFailure("its account of its jobs is unreadable", text);
    }
    long[] n = IntStream.rangeClosed(1, 6).mapToLong(i -> Long.parseLong(line.group(i))).toArray();
    return new JobAccount(n[0], n[1], n[2], n[3], n[4], n[5]);
  }
}

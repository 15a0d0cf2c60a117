package cbench.models.queue;

import cbench.api.Reply;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/** Accounts for the jobs whose clients did not wait for them. */
public final class JobLedger {
  private final LongSupplier nanoClock;
  private final Histogram micros = new Histogram(3);
  private long done;
  private long pending;
  private long backlog;
  private long sum;

  public JobLedger(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  /** Counts a job as pending until the returned callback gets its reply. */
  public synchronized Consumer<Reply> open() {
    long start = nanoClock.getAsLong();
    backlog = Math.max(backlog, ++pending);
    return reply -> close(reply, start);
  }

  /** A failed job counts as done. It is not timed, since it would lower the percentiles. */
  private synchronized void close(Reply reply, long start) {
    pending--;
    done++;
    if (reply.status() == 200) {
      sum += Long.parseLong(reply.body());
      micros.recordValue((nanoClock.getAsLong() - start) / 1_000);
    }
  }

  /** Returns the figures since the last reset. A reset keeps the pending jobs. */
  public synchronized String report(boolean reset) {
    String line =
        String.format(
            Locale.ROOT,
            "done=%d pending=%d sum=%d backlog=%d p50_us=%d p99_us=%d",
            done,
            pending,
            sum,
            backlog,
            micros.getValueAtPercentile(50),
            micros.getValueAtPercentile(99));
    if (reset) {
      micros.reset();
      done = 0;
      sum = 0;
      backlog = pending;
    }
    return line;
  }
}

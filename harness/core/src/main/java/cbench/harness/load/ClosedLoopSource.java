package cbench.harness.load;

import cbench.harness.data.DataTables;
import cbench.harness.io.Timed;
import cbench.scenarios.Distribution;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Users who each wait for an answer, think, and ask again. They carry on past the window while a
 * measured request is in flight, so that the last of those meet the same load as the first.
 */
final class ClosedLoopSource extends RequestSource {
  /** Keeps a user from spinning on a server that refuses connections. */
  private static final long RETRY_NANOS = 1_000_000;

  private final Distribution think;

  private final RandomGenerator random;
  private final PriorityQueue<Long> users = new PriorityQueue<>();
  private int measuredInFlight;

  ClosedLoopSource(LoadSpec spec, LoopShare share, Recorder recorder, DataTables tables) {
    super(spec, share, recorder, tables);
    LoadSpec.Pace pace = spec.pace();
    this.think = pace.think();

    this.random = new SplittableRandom(share.seed(spec.seed(), 1));
    for (int user = share.index(); user < pace.users(); user += share.of()) {
      users.add(pace.rampNanos() * user / pace.users() - spec.timing().settleNanos());
    }
  }

  @Override
  long firstDueAt() {
    Long first = users.peek();
    return first == null || (first >= recorder.end() && measuredInFlight == 0)
        ? Timed.NEVER
        : first;
  }

  @Override
  Exchange takeFirst() {
    long dueAt = users.remove();
    measuredInFlight += recorder.measures(dueAt) ? 1 : 0;
    return draw(dueAt, 0);
  }

  @Override
  public long notice(long now) {
    return firstDueAt() > now ? firstDueAt() : Timed.NEVER;
  }

  @Override
  long firstBacklog() {
    return users.size();
  }

  @Override
  public void ended(Exchange exchange, long now, boolean answered) {
    measuredInFlight -= recorder.measures(exchange.dueAt()) ? 1 : 0;
    if (answered || now < recorder.end()) {
      users.add(now + (long) think.draw(random) + (answered ? 0 : RETRY_NANOS));
    }
  }
}

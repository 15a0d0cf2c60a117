package cbench.harness.load;

import cbench.harness.data.DataTables;
import cbench.harness.io.Timed;

/** Requests on a schedule. The backlog is the gap between two copies of it, and takes no memory. */
final class OpenLoopSource extends RequestSource {

  private final ArrivalSchedule noticed;
  private final ArrivalSchedule taken;

  OpenLoopSource(LoadSpec spec, LoopShare share, Recorder recorder, DataTables tables) {
    super(spec, share, recorder, tables);
    this.noticed = new ArrivalSchedule(spec, share);
    this.taken = new ArrivalSchedule(spec, share);
  }

  @Override
  long firstDueAt() {
    return dueAt(taken);
  }

  @Override
  Exchange takeFirst() {
    Exchange exchange = draw(taken.dueAt(), taken.opening());
    taken.advance();
    return exchange;
  }

  @Override
  public long notice(long now) {
    for (; dueAt(noticed) <= now; noticed.advance()) {
      recorder.noticed(noticed.dueAt(), now);
    }
    return dueAt(noticed);
  }

  @Override
  long firstBacklog() {
    return noticed.taken() - taken.taken();
  }

  @Override
  public void ended(Exchange exchange, long now, boolean answered) {}

  private long dueAt(ArrivalSchedule schedule) {
    long dueAt = schedule.dueAt();
    return dueAt < recorder.end() ? dueAt : Timed.NEVER;
  }
}

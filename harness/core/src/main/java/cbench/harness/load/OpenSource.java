package cbench.harness.load;

/** Requests on a schedule. The backlog is the gap between two copies of it, and takes no memory. */
final class OpenSource extends Source {
  private final Recorder recorder;
  private final Schedule noticed;
  private final Schedule taken;

  OpenSource(Drive drive, Share share, Recorder recorder) {
    super(drive, share);
    this.recorder = recorder;
    this.noticed = new Schedule(drive, share);
    this.taken = new Schedule(drive, share);
  }

  @Override
  public long dueAt() {
    return taken.dueAt();
  }

  @Override
  public Exchange take() {
    Exchange exchange = draw(taken.dueAt(), taken.opening());
    taken.advance();
    return exchange;
  }

  @Override
  public long notice(long now) {
    for (; noticed.dueAt() <= now; noticed.advance()) {
      recorder.noticed(noticed.dueAt(), now);
    }
    return noticed.dueAt();
  }

  @Override
  public long backlog() {
    return noticed.taken() - taken.taken();
  }

  @Override
  public void ended(Exchange exchange, long now, boolean answered) {}
}

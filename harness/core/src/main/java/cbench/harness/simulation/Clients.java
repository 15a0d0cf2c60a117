package cbench.harness.simulation;

import cbench.harness.data.DataTables;
import cbench.harness.load.Exchange;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoopShare;
import cbench.harness.load.Recorder;
import cbench.harness.load.RequestSource;
import cbench.harness.load.Tally;
import cbench.harness.work.DrawnRequest;
import java.util.ArrayDeque;
import java.util.List;

/**
 * Sends a load on simulated time, to the instances in turn. A server goes on with a request that
 * its client has given up.
 */
final class Clients implements RequestSource.Sender {
  private static final class Attempt {
    private final Exchange exchange;
    private final long deadline;
    private boolean ended;

    Attempt(Exchange exchange, long deadline) {
      this.exchange = exchange;
      this.deadline = deadline;
    }
  }

  private final EventQueue events;
  private final List<Instance> instances;
  private final LoadSpec spec;
  private final Recorder recorder;
  private final RequestSource source;
  private final EventQueue.Timer timer;
  private final ArrayDeque<Integer> free = new ArrayDeque<>();

  /** The oldest attempt in flight, and all that were sent after it. */
  private final ArrayDeque<Attempt> sent = new ArrayDeque<>();

  private int opened;
  private int peakConnections;
  private int inFlight;
  private int turn;

  Clients(EventQueue events, List<Instance> instances, LoadSpec spec) {
    this.events = events;
    this.instances = instances;
    this.spec = spec;
    recorder = new Recorder(spec);
    source = RequestSource.of(spec, LoopShare.WHOLE, recorder, new DataTables());
    while (opened < spec.connections().initial()) {
      free.add(opened++);
    }
    peakConnections = opened;
    timer = events.new Timer(this::dispatch);
    timer.set(events.now());
  }

  boolean finished() {
    return inFlight == 0 && source.exhausted(events.now());
  }

  Tally tally() {
    return recorder.tally(0, 0, peakConnections);
  }

  private void dispatch() {
    long now = events.now();
    while (!sent.isEmpty() && (sent.element().ended || sent.element().deadline <= now)) {
      Attempt oldest = sent.remove();
      if (end(oldest)) {
        source.timedOut(oldest.exchange, now);
      }
    }
    timer.set(source.dispatch(now, this));
    if (!sent.isEmpty()) {
      timer.set(sent.element().deadline);
    }
  }

  @Override
  public boolean sendNext(long now) {
    if (inFlight == spec.connections().most()) {
      return false;
    }
    int connection = free.isEmpty() ? opened++ : free.remove();
    peakConnections = Math.max(peakConnections, ++inFlight + free.size());
    Exchange exchange = source.take();
    var attempt = new Attempt(exchange, source.deadline(exchange.dueAt(), now));
    sent.add(attempt);
    turn = (turn + 1) % instances.size();
    Instance instance = instances.get(turn);
    DrawnRequest request = exchange.request();
    long readRate = spec.target().kinds().get(request.kind()).readRate();
    // An instance's loops share its connections evenly, whichever of them come to it.
    int local = instances.size() == 1 ? connection : exchange.seed() >>> 1;
    Branch.serve(
        instance,
        local,
        request,
        readRate,
        status -> {
          long reading =
              status != 200 || readRate == 0
                  ? 0
                  : Math.round(request.responseBytes() * 1e9 / readRate);
          events.after(
              instance.costs().roundTripNanos() + reading,
              () -> answered(attempt, connection, status));
        });
    return true;
  }

  private void answered(Attempt attempt, int connection, int status) {
    if (!end(attempt)) {
      return;
    }
    Exchange exchange = attempt.exchange;
    if (!source.retriesAfter(exchange, events.now(), status)) {
      recorder.predicted(exchange, events.now(), status);
      source.ended(exchange, events.now(), true);
    }
    free.add(connection);
    dispatch();
  }

  /** Returns false if the attempt had already ended. */
  private boolean end(Attempt attempt) {
    if (attempt.ended) {
      return false;
    }
    attempt.ended = true;
    inFlight--;
    return true;
  }
}

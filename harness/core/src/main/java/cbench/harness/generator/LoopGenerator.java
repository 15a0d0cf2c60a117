package cbench.harness.generator;

import static java.util.Objects.requireNonNull;

import cbench.harness.data.DataTables;
import cbench.harness.dynamic.Mismatch;
import cbench.harness.dynamic.RequestState;
import cbench.harness.io.BusyTime;
import cbench.harness.io.Loop;
import cbench.harness.io.Timed;
import cbench.harness.load.Exchange;
import cbench.harness.load.FailureCause;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoopShare;
import cbench.harness.load.Recorder;
import cbench.harness.load.RequestSource;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends one loop's share of a load, putting each request on a free connection when due. */
final class LoopGenerator implements Timed, Connection.Listener, RequestSource.Sender {
  /** It wakes at least this often, so that a pause of the generator is noticed. */
  private static final long HEARTBEAT_NANOS = 10_000_000;

  /** More at once would overflow a server's listen backlog. */
  private static final int MOST_CONNECTING = 64;

  private final Loop loop;
  private final Connector connector;
  private final RequestWriter[][] writers;
  private final LoadSpec.Timing timing;
  private final Recorder recorder;
  private final RequestSource source;
  private final long initial;
  private final long most;
  private final Set<Connection> connections = new HashSet<>();
  private final ArrayDeque<Connection> free = new ArrayDeque<>();
  private final CompletableFuture<@Nullable Void> ready = new CompletableFuture<>();
  private final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();

  private volatile @Nullable FailureCause refusal;
  private boolean running;
  private long origin;
  private long wakeAt;
  private long sweepAt = NEVER;
  private int connecting;
  private long attempts;
  private int inFlight;
  private volatile int peakConnections;
  private BusyTime before = BusyTime.ZERO;
  private double busyPct;

  LoopGenerator(LoadSpec spec, LoopShare share, Loop loop, Connector connector, DataTables tables) {
    this.loop = loop;
    this.connector = connector;
    this.writers = RequestWriter.of(spec.target());
    this.timing = spec.timing();
    this.recorder = new Recorder(spec);
    this.source = RequestSource.of(spec, share, recorder, tables);
    this.most = share.count(spec.connections().most());
    this.initial = Math.min(most, share.count(spec.connections().initial()));
  }

  /** Opens the initial connections. Like {@link #start}, call it from another thread. */
  CompletableFuture<@Nullable Void> prepare() {
    loop.execute(this::connectInitial);
    return ready;
  }

  /** Sends the load. The window starts at {@code origin} on {@link Loop#now}'s clock. */
  CompletableFuture<@Nullable Void> start(long origin) {
    loop.execute(
        () -> {
          this.origin = origin;
          ready.complete(null);
          running = true;
          wakeAt = Loop.now() - origin;
          before = loop.busyTime();
          loop.add(this);
        });
    return done;
  }

  /**
   * Holds the loop until {@code end} is known, ends the window there, and stops waiting for answers
   * {@code grace} after that. The result completes once the loop is held.
   */
  CompletableFuture<@Nullable Void> cut(CompletableFuture<Long> end, long grace) {
    var held = new CompletableFuture<@Nullable Void>();
    loop.execute(
        () -> {
          held.complete(null);
          recorder.cut(end.join());
          source.giveUp(recorder.end() + grace);
          sweepAt = Math.min(sweepAt, recorder.end() + grace);
        });
    return held;
  }

  /** Closes the connections, and returns what was recorded. Call it on the loop. */
  Recorder close() {
    ready.complete(null);
    connections.forEach(Connection::close);
    return recorder;
  }

  double busyPct() {
    return busyPct;
  }

  /** Returns why a connection last failed to open, or null if none has. */
  @Nullable FailureCause refusal() {
    return refusal;
  }

  int peakConnections() {
    return peakConnections;
  }

  @Override
  public long dueAt() {
    return origin + wakeAt;
  }

  @Override
  public int awaited() {
    return inFlight + connecting;
  }

  @Override
  public void fire(long clock) {
    long now = clock - origin;
    recorder.woke(wakeAt, now);
    wakeAt = now + HEARTBEAT_NANOS;
    if (now >= sweepAt) {
      sweep(now);
    }
    dispatch(now);
  }

  @Override
  public void opened(Connection connection) {
    connecting--;
    recorder.opened(connection.address());
    Exchange held = connection.exchange();
    if (held == null) {
      free.add(connection);
    } else {
      connection.write(writer(held));
    }
    if (connections.size() - connecting > peakConnections) {
      peakConnections = connections.size() - connecting;
    }
    if (running) {
      dispatch(Loop.now() - origin);
    } else {
      connectInitial();
    }
  }

  @Override
  public void answered(
      Connection connection, Exchange exchange, ResponseReader response, long clock) {
    long now = clock - origin;
    RequestState state = exchange.state();
    boolean again = source.retriesAfter(exchange, now, response.status());
    if (!again && state == null) {
      recorder.answered(exchange, now, response.status(), response.number(), response.bodyBytes());
    } else if (!again && state != null) {
      Mismatch mismatch = requireNonNull(writer(exchange).check()).apply(response, state);
      if (mismatch == null && state.part() + 1 < writers[exchange.request().kind()].length) {
        recorder.partAnswered(exchange, now, response);
        sendNextPart(connection, exchange, now);
        loop.fireDue(clock);
        return;
      }
      recorder.checked(exchange, now, response, mismatch);
    }
    inFlight--;
    if (!again) {
      source.ended(exchange, now, true);
    }
    if (!connection.isClosed()) {
      free.add(connection);
    }
    dispatch(now);
    loop.fireDue(clock);
  }

  @Override
  public void closed(Connection connection, @Nullable Exchange exchange, FailureCause cause) {
    long now = Loop.now() - origin;
    connections.remove(connection);
    if (!connection.hasOpened()) {
      connecting--;
      refusal = cause;
      if (cause == FailureCause.NO_DESCRIPTORS || cause == FailureCause.NO_PORTS) {
        recorder.fault(cause.toString());
      }
    }
    if (exchange != null && connection.resendable() && cause.isClose()) {
      recorder.resent();
      connect().takeOver(connection);
    } else if (exchange != null) {
      inFlight--;
      fail(exchange, now, cause);
    } else if (!running) {
      connectInitial();
    } else if (!connection.hasOpened()
        && cause != FailureCause.CONNECT_TIMEOUT
        && source.dueAt() <= now) {
      // A request that waits for a connection has its own timeout, so only a refusal fails it.
      fail(source.take(), now, cause);
    }
    wakeAt = Math.min(wakeAt, now);
  }

  @Override
  public boolean sendNext(long now) {
    for (Connection connection = free.poll(); connection != null; connection = free.poll()) {
      if (!connection.isClosed()) {
        inFlight++;
        Exchange exchange = source.take();
        sweepAt = Math.min(sweepAt, source.deadline(exchange.dueAt(), now));
        connection.send(exchange, writer(exchange), now);
        return true;
      }
    }
    while (connections.size() < most && connecting < Math.min(source.backlog(), MOST_CONNECTING)) {
      connect();
    }
    return false;
  }

  /** A flow keeps its connection, as a client would, or replaces it if it has been closed. */
  private void sendNextPart(Connection connection, Exchange exchange, long now) {
    if (connection.isClosed()) {
      connect().hold(exchange, now);
    } else {
      connection.send(exchange, writer(exchange), now);
    }
  }

  private RequestWriter writer(Exchange exchange) {
    return writers[exchange.request().kind()][exchange.part()];
  }

  private void dispatch(long now) {
    if (running) {
      // Sending can bring wakeAt and sweepAt forward, so they are read afterwards.
      long next = source.dispatch(now, this);
      wakeAt = Math.min(next, Math.min(wakeAt, sweepAt));
      if (inFlight == 0 && source.exhausted(now)) {
        finish(now);
      }
    }
  }

  /** Gives up on overdue requests, and finds when the next could be. */
  private void sweep(long now) {
    sweepAt = NEVER;
    for (Iterator<Connection> each = connections.iterator(); each.hasNext(); ) {
      Connection connection = each.next();
      Exchange exchange = connection.exchange();
      if (exchange == null) {
        continue;
      }
      long deadline = source.deadline(exchange.dueAt(), connection.sentAt());
      if (deadline > now) {
        sweepAt = Math.min(sweepAt, Math.max(deadline, now + HEARTBEAT_NANOS / 5));
      } else {
        each.remove();
        connecting -= connection.hasOpened() ? 0 : 1;
        connection.close();
        inFlight--;
        source.timedOut(exchange, now);
      }
    }
  }

  private void fail(Exchange exchange, long now, FailureCause cause) {
    recorder.failed(exchange, now, cause);
    source.ended(exchange, now, false);
  }

  private void connectInitial() {
    while (!ready.isDone()
        && refusal == null
        && attempts < initial
        && connecting < MOST_CONNECTING) {
      connect();
    }
    if (connecting == 0) {
      ready.complete(null);
    }
  }

  private Connection connect() {
    attempts++;
    connecting++;
    Connection connection = connector.connect(loop, this);
    connections.add(connection);
    return connection;
  }

  private void finish(long now) {
    running = false;
    loop.remove(this);
    long busy = loop.busyTime().nanosSince(before);
    busyPct = Math.clamp(100.0 * busy / (now + timing.settleNanos()), 0, 100);
    done.complete(null);
  }
}

package cbench.harness.gatling;

import static java.util.Objects.requireNonNull;

import cbench.harness.data.DataTables;
import cbench.harness.dynamic.RequestState;
import cbench.harness.dynamic.ResponseCheck;
import cbench.harness.io.Timed;
import cbench.harness.load.Exchange;
import cbench.harness.load.FailureCause;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoopShare;
import cbench.harness.load.Recorder;
import cbench.harness.load.RequestSource;
import cbench.harness.load.RequestTemplate;
import cbench.harness.load.Tally;
import cbench.harness.os.Linux;
import cbench.harness.work.DrawnRequest;
import io.gatling.http.response.Response;
import io.netty.channel.EventLoop;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;

/** Hands each request to Gatling when it is due, and records its end. Runs on Gatling's loop. */
final class Dispatcher implements RequestSource.Sender {
  private static final long MILLI = 1_000_000;

  /** It wakes at least this often, so that a pause of the generator is noticed. */
  private static final long HEARTBEAT_NANOS = 10 * MILLI;

  /** More new connections at once could overflow a server's listen backlog. */
  private static final int MOST_CONNECTING = 256;

  private static final Pattern NUMBER = Pattern.compile("\\d{1,10}");

  private final LoadSpec spec;
  private final EventLoop loop;
  private final LongSupplier gatlingMillis;
  private final Consumer<Call> gatling;
  private final Runnable exit;
  private final boolean steps;
  private final Recorder recorder;
  private final RequestSource source;
  private final List<List<RequestTemplate>> templates;
  private final CompletableFuture<Boolean> connected = new CompletableFuture<>();
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();

  private Future<?> alarm = done;
  private long wakeAt = Timed.NEVER;
  private long origin;
  private long originMillis;
  private long cpuBefore;
  private double busyPct;
  private int connectionsInUse;
  private int peakConnections;
  private int unrecorded;

  Dispatcher(
      LoadSpec spec,
      DataTables tables,
      EventLoop loop,
      LongSupplier gatlingMillis,
      Consumer<Call> gatling,
      Runnable exit) {
    this.spec = spec;
    this.loop = loop;
    this.gatlingMillis = gatlingMillis;
    this.gatling = gatling;
    this.exit = exit;
    this.steps = spec.target().sendsSteps();
    this.recorder = new Recorder(spec);
    this.source = RequestSource.of(spec, LoopShare.WHOLE, recorder, tables);
    this.templates = RequestTemplate.of(spec.target());
  }

  /** Opens the initial connections. */
  CompletableFuture<Boolean> connect() {
    peakConnections = Math.min(spec.connections().initial(), spec.connections().most());
    loop.execute(() -> fillPool(0));
    return connected;
  }

  /**
   * Only requests can fill Gatling's pool, so this sends ever more empty ones at once. Failures are
   * ignored: a server that fails these will fail the measured ones too, and be reported then.
   */
  private void fillPool(int open) {
    if (open == peakConnections) {
      connected.complete(true);
      return;
    }
    int count = Math.min(peakConnections, open + MOST_CONNECTING);
    var unanswered = new AtomicInteger(count);
    Consumer<Call> onEnd =
        _ -> {
          if (unanswered.decrementAndGet() == 0) {
            loop.execute(() -> fillPool(count));
          }
        };
    for (int i = 0; i < count; i++) {
      gatling.accept(new Call(Call.OPENING, new Exchange(0, DrawnRequest.OPAQUE, 1), onEnd));
    }
  }

  CompletableFuture<Boolean> start() {
    loop.execute(
        () -> {
          Linux.sharpenTimers();
          cpuBefore = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
          // Starting on a tick of Gatling's clock ties it to the schedule's.
          long before = gatlingMillis.getAsLong();
          do {
            originMillis = gatlingMillis.getAsLong();
          } while (originMillis == before);
          origin = System.nanoTime() + spec.timing().settleNanos();
          dispatch();
        });
    return done;
  }

  /** Ends the simulation. */
  void exit() {
    loop.execute(exit);
  }

  /** Returns what was recorded. Call it once the simulation has ended. */
  Tally tally() {
    return recorder.tally(
        originMillis + spec.timing().settleNanos() / MILLI, busyPct, peakConnections);
  }

  private void dispatch() {
    if (done.isDone()) {
      return;
    }
    long now = now();
    long next = source.dispatch(now, this);
    if (unrecorded == 0 && source.exhausted(now)) {
      long cpu = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - cpuBefore;
      busyPct = Math.min(100, 100.0 * cpu / (now + spec.timing().settleNanos()));
      done.complete(true);
    } else {
      wakeBy(Math.min(next, now + HEARTBEAT_NANOS));
    }
  }

  private void wakeBy(long time) {
    if (time >= wakeAt) {
      return;
    }
    if (wakeAt != Timed.NEVER) {
      alarm.cancel(false);
    }
    wakeAt = time;
    alarm = at(time, this::wake);
  }

  private void wake() {
    recorder.woke(wakeAt, now());
    wakeAt = Timed.NEVER;
    dispatch();
  }

  @Override
  public boolean sendNext(long now) {
    if (connectionsInUse >= spec.connections().most()) {
      return false;
    }
    Exchange exchange = source.take();
    unrecorded++;
    peakConnections = Math.max(peakConnections, ++connectionsInUse);
    Future<?> timeout = at(source.deadline(exchange.dueAt(), now), () -> timedOut(exchange));
    gatling.accept(
        new Call(exchange.request().kind(), exchange, call -> ended(call, exchange, now, timeout)));
    return true;
  }

  private void timedOut(Exchange exchange) {
    unrecorded--;
    source.timedOut(exchange, now());
    dispatch();
  }

  private void ended(Call call, Exchange exchange, long sentAt, Future<?> timeout) {
    Response response = call.response();
    // Gatling repeats a request after a close, but not after a reset.
    if (response == null && !timeout.isDone() && call.claimResend()) {
      loop.execute(() -> gatling.accept(call));
      return;
    }
    connectionsInUse--;
    if (call.resent()) {
      recorder.resent();
    }
    if (timeout.cancel(false)) {
      unrecorded--;
      if (response == null || !source.retriesAfter(exchange, now(), response.status().code())) {
        record(exchange, sentAt, call);
        source.ended(exchange, now(), response != null);
      }
    }
    // Gatling puts the connection back in its pool only after this returns.
    loop.execute(this::dispatch);
  }

  private void record(Exchange exchange, long sentAt, Call call) {
    Response response = call.response();
    if (response == null) {
      recorder.failed(exchange, now(), FailureCause.NO_RESPONSE);
      return;
    }
    // The end is the middle of the millisecond in which Gatling saw the response end.
    long end =
        (response.endTimestamp() - originMillis) * MILLI + MILLI / 2 - spec.timing().settleNanos();
    RequestState state = exchange.state();
    if (state != null) {
      var received = new GatlingResponse(response);
      ResponseCheck check = requireNonNull(templates.get(call.kind()).getFirst().check());
      recorder.checked(
          exchange, Math.max(end, sentAt), received, check.check(received, state, call.findings()));
      return;
    }
    // Decoding a user's pages would take time from the loop, and only steps have a known answer.
    String body = steps ? response.body().string().strip() : "";
    long number = NUMBER.matcher(body).matches() ? Long.parseLong(body) : -1;
    int status = response.status().code();
    recorder.answered(exchange, Math.max(end, sentAt), status, number, response.body().length());
  }

  private Future<?> at(long time, Runnable task) {
    return loop.schedule(task, time - now(), TimeUnit.NANOSECONDS);
  }

  private long now() {
    return System.nanoTime() - origin;
  }
}

package cbench.harness.gatling;

import cbench.harness.host.Linux;
import cbench.harness.host.Proc;
import cbench.harness.io.Timed;
import cbench.harness.load.Cause;
import cbench.harness.load.Drive;
import cbench.harness.load.Exchange;
import cbench.harness.load.Recorder;
import cbench.harness.load.Share;
import cbench.harness.load.Source;
import cbench.harness.load.Tally;
import io.gatling.http.response.Response;
import io.netty.channel.EventLoop;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hands each request to Gatling when it is due, and records its end. Runs on Gatling's loop. */
final class Dispatcher {
  private static final long MILLI = 1_000_000;

  /** How often it checks that it is still being run. */
  private static final long HEARTBEAT_NANOS = 10 * MILLI;

  private static final Pattern NUMBER = Pattern.compile("\\d{1,10}");

  private final Drive drive;
  private final EventLoop loop;
  private final LongSupplier gatlingMillis;
  private final Consumer<Call> gatling;
  private final Runnable exit;
  private final boolean steps;
  private final Recorder recorder;
  private final Source source;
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
      Drive drive,
      EventLoop loop,
      LongSupplier gatlingMillis,
      Consumer<Call> gatling,
      Runnable exit) {
    this.drive = drive;
    this.loop = loop;
    this.gatlingMillis = gatlingMillis;
    this.gatling = gatling;
    this.exit = exit;
    this.steps = drive.target().sendsSteps();
    this.recorder = new Recorder(drive);
    this.source = Source.of(drive, Share.WHOLE, recorder);
  }

  /** Opens the connections that the drive starts with. */
  CompletableFuture<Boolean> connect() {
    peakConnections = Math.min(drive.connections().initial(), drive.connections().most());
    return Greeter.fillPool(peakConnections, loop, gatling);
  }

  CompletableFuture<Boolean> start() {
    loop.execute(
        () -> {
          if (Proc.LINUX) {
            Linux.sharpenTimers();
          }
          cpuBefore = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
          // Starting on a tick of Gatling's clock ties it to the schedule's.
          long before = gatlingMillis.getAsLong();
          do {
            originMillis = gatlingMillis.getAsLong();
          } while (originMillis == before);
          origin = System.nanoTime() + drive.timing().settleNanos();
          dispatch();
        });
    return done;
  }

  /** Ends the simulation. */
  void exit() {
    loop.execute(exit);
  }

  /** Call once the simulation has ended. */
  Tally tally() {
    return recorder.tally(
        originMillis + drive.timing().settleNanos() / MILLI, busyPct, peakConnections);
  }

  private void dispatch() {
    if (done.isDone()) {
      return;
    }
    long now = now();
    long next = now + HEARTBEAT_NANOS;
    source.notice(now);
    for (long due = source.expire(now); due <= now; due = source.expire(now)) {
      if (connectionsInUse < drive.connections().most()) {
        send(source.take(), now);
      } else {
        next = Math.min(next, source.deadline(due, due));
        break;
      }
    }
    long duration = drive.timing().durationNanos();
    if (now >= duration && unrecorded == 0 && source.dueAt() == Timed.NEVER) {
      long cpu = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - cpuBefore;
      busyPct = Math.min(100, 100.0 * cpu / (now + drive.timing().settleNanos()));
      done.complete(true);
    } else {
      wakeBy(Math.min(Math.min(next, source.notice(now)), now < duration ? duration : next));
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
    alarm =
        at(
            time,
            () -> {
              recorder.woke(time, now());
              wakeAt = Timed.NEVER;
              dispatch();
            });
  }

  private void send(Exchange exchange, long now) {
    unrecorded++;
    peakConnections = Math.max(peakConnections, ++connectionsInUse);
    Future<?> timeout =
        at(
            source.deadline(exchange.dueAt(), now),
            () -> {
              recorder.timedOut(exchange, now());
              recorded(exchange, false);
              dispatch();
            });
    gatling.accept(
        new Call(exchange.job().kind(), exchange, call -> ended(call, exchange, now, timeout)));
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
      record(exchange, sentAt, response);
      recorded(exchange, response != null);
    }
    // Gatling puts the connection back in its pool only after this returns.
    loop.execute(this::dispatch);
  }

  private void record(Exchange exchange, long sentAt, @Nullable Response response) {
    if (response == null) {
      recorder.failed(exchange, now(), Cause.NO_RESPONSE);
      return;
    }
    // The middle of the millisecond in which Gatling saw the response end.
    long end =
        (response.endTimestamp() - originMillis) * MILLI + MILLI / 2 - drive.timing().settleNanos();
    // Decoding a user's pages would take time from the loop, and only steps have a known answer.
    String body = steps ? response.body().string().strip() : "";
    long number = NUMBER.matcher(body).matches() ? Long.parseLong(body) : -1;
    recorder.answered(
        exchange,
        Math.max(end, sentAt),
        response.status().code(),
        number,
        response.body().length());
  }

  private void recorded(Exchange exchange, boolean answered) {
    unrecorded--;
    source.ended(exchange, now(), answered);
  }

  private Future<?> at(long time, Runnable task) {
    return loop.schedule(task, time - now(), TimeUnit.NANOSECONDS);
  }

  private long now() {
    return System.nanoTime() - origin;
  }
}

package cbench.harness.backend;

import cbench.harness.io.BusyTime;
import cbench.harness.io.Loop;
import cbench.harness.io.Timed;
import cbench.harness.load.Recorder;
import cbench.results.metrics.Histograms;
import cbench.scenarios.BackendSpec;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The {@link Backend} role on one loop, which it may share with the generator. */
public final class BackendServer implements Backend, Timed {
  /** After a call, the next is likely within this time, and must be read as it arrives. */
  private static final long LISTEN_NANOS = 100_000_000;

  private final Loop loop;
  private final Histogram lateness = Recorder.histogram();
  private @Nullable Channel listener;
  private SimulatedBackend[] backends = {};
  private long calls;
  private long errors;
  private long lastCallAt;
  private long listenUntil;
  private long beganAt;
  private long settledAt;
  private BusyTime before = BusyTime.ZERO;

  public BackendServer(Loop loop) {
    this.loop = loop;
    loop.execute(() -> loop.add(this));
  }

  @Override
  public int open(String address, List<BackendSpec> specs) {
    if (listener != null) {
      listener.close().awaitUninterruptibly();
    }
    var fresh = new SimulatedBackend[specs.size()];
    Arrays.setAll(fresh, i -> new SimulatedBackend(i, specs.get(i)));
    loop.execute(() -> backends = fresh);
    listener =
        loop.listen(new InetSocketAddress(address, 0), () -> new BackendConnection(this, fresh));
    return Loop.port(listener);
  }

  @Override
  public void begin(long settleNanos, boolean measured) {
    if (measured) {
      loop.quietenCompiler();
    }
    // The generator may run on another loop, and must not start before the count is reset.
    loop.call(
        () -> {
          calls = 0;
          errors = 0;
          lateness.reset();
          beganAt = Loop.now();
          settledAt = beganAt + settleNanos;
          before = loop.busyTime();
          for (SimulatedBackend backend : backends) {
            backend.begin(settledAt, measured);
          }
          return beganAt;
        });
  }

  @Override
  public Account account() {
    return loop.call(
        () -> {
          // The load is over, so the core is free for whoever else needs it.
          listenUntil = 0;
          double busy =
              loop.busyTime().nanosSince(before) / (double) Math.max(1, lastCallAt - beganAt);
          double busyPct = calls == 0 ? 0 : Math.clamp(100 * busy, 0, 100);
          return new Account(calls, errors, Histograms.encode(lateness), busyPct);
        });
  }

  void called(boolean failing, long now) {
    calls++;
    errors += failing ? 1 : 0;
    lastCallAt = now;
    listenUntil = now + LISTEN_NANOS;
    loop.fireDue(now);
  }

  @Override
  public long dueAt() {
    long due = NEVER;
    for (SimulatedBackend backend : backends) {
      due = Math.min(due, backend.schedule().dueAt());
    }
    return due;
  }

  @Override
  public void fire(long now) {
    for (SimulatedBackend backend : backends) {
      AnswerSchedule<BackendConnection> schedule = backend.schedule();
      for (long due = schedule.dueAt(); due <= now; due = schedule.dueAt()) {
        // The replies that a stall held are all due at once, and cannot all be on time.
        boolean timed = due >= settledAt && !schedule.held();
        schedule.finish().reply();
        if (timed) {
          Recorder.record(lateness, Loop.now() - due);
        }
      }
    }
  }

  @Override
  public boolean listening() {
    return Loop.now() < listenUntil;
  }
}

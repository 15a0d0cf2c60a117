package cbench.harness.backend;

import cbench.harness.io.BusyTime;
import cbench.harness.io.Loop;
import cbench.harness.io.Timed;
import cbench.harness.load.Recorder;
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

  private long lastCallAt;
  private long listenUntil;
  private long beganAt;
  private long settledAt;

  /** A few calls in a moment, as before a deadlock, don't make the backend busy. */
  private static final long LEAST_SPAN_NANOS = 50_000_000;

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
    Arrays.setAll(fresh, i -> new SimulatedBackend(i, specs.get(i), 1));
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

          lateness.reset();
          beganAt = Loop.now();
          settledAt = beganAt + settleNanos;
          before = loop.busyTime();
          for (SimulatedBackend backend : backends) {
            backend.begin(settledAt, measured, beganAt);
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
              loop.busyTime().nanosSince(before)
                  / (double) Math.max(LEAST_SPAN_NANOS, lastCallAt - beganAt);
          double busyPct = calls == 0 ? 0 : Math.clamp(100 * busy, 0, 100);
          return Account.of(List.of(backends), calls, lateness, busyPct, Loop.now());
        });
  }

  void called(long now) {
    calls++;
    lastCallAt = now;
    listenUntil = now + LISTEN_NANOS;
    loop.fireDue(now);
  }

  @Override
  public long dueAt() {
    long due = NEVER;
    for (SimulatedBackend backend : backends) {
      due = Math.min(due, backend.dueAt());
    }
    return due;
  }

  @Override
  public void fire(long now) {
    for (SimulatedBackend backend : backends) {
      for (long due = backend.dueAt(); due <= now; due = backend.dueAt()) {
        if (backend.finishFirst(due) && due >= settledAt) {
          Recorder.record(lateness, Loop.now() - due);
        }
      }
    }
  }

  @Override
  public int awaited() {
    return Loop.now() < listenUntil ? 1 : 0;
  }
}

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
  private static final long ATTENTION_NANOS = 100_000_000;

  private final Loop loop;
  private final Histogram lateness = Recorder.histogram();
  private @Nullable Channel listener;
  private SimulatedBackend[] dependencies = {};
  private long calls;
  private long errors;
  private long lastCallAt;
  private long attendUntil;
  private long beganAt;
  private long settledAt;
  private BusyTime before = BusyTime.ZERO;

  public BackendServer(Loop loop) {
    this.loop = loop;
    loop.execute(() -> loop.add(this));
  }

  @Override
  public int open(String address, List<BackendSpec> backends) {
    if (listener != null) {
      listener.close().awaitUninterruptibly();
    }
    var fresh = new SimulatedBackend[backends.size()];
    Arrays.setAll(fresh, i -> new SimulatedBackend(i, backends.get(i)));
    loop.execute(() -> dependencies = fresh);
    listener =
        loop.listen(new InetSocketAddress(address, 0), () -> new BackendConnection(this, fresh));
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  @Override
  public void begin(long settleNanos, boolean measured) {
    if (measured) {
      loop.quietenCompiler();
    }
    loop.execute(
        () -> {
          calls = 0;
          errors = 0;
          lateness.reset();
          beganAt = Loop.now();
          settledAt = beganAt + settleNanos;
          before = loop.busyTime();
          for (SimulatedBackend dependency : dependencies) {
            dependency.begin(settledAt, measured);
          }
        });
  }

  @Override
  public Account account() {
    return loop.call(
        () -> {
          // The load is over, so the core is free for whoever else needs it.
          attendUntil = 0;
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
    attendUntil = now + ATTENTION_NANOS;
    loop.fireDue(now);
  }

  @Override
  public long dueAt() {
    long due = NEVER;
    for (SimulatedBackend dependency : dependencies) {
      due = Math.min(due, dependency.appointments().dueAt());
    }
    return due;
  }

  @Override
  public void fire(long now) {
    for (SimulatedBackend dependency : dependencies) {
      AnswerSchedule<BackendConnection> appointments = dependency.appointments();
      for (long due = appointments.dueAt(); due <= now; due = appointments.dueAt()) {
        // The replies that a stall held are all due at once, and cannot all be on time.
        boolean timed = due >= settledAt && !appointments.held();
        appointments.finish().reply();
        if (timed) {
          Recorder.record(lateness, Loop.now() - due);
        }
      }
    }
  }

  @Override
  public boolean listening() {
    return Loop.now() < attendUntil;
  }
}

package cbench.harness.io;

import static java.util.Objects.requireNonNull;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Times how long a loop waits for events. Netty waits and handles them in one call, and tells the
 * time of the handling only to that call's context, so this stands between the two.
 */
final class WaitTimer implements IoHandler, IoHandlerContext {
  private final IoHandler handler;
  private final LongConsumer waited;
  private @Nullable IoHandlerContext context;
  private long handlingNanos;

  /** {@code waited} is given the nanoseconds of each wait. */
  WaitTimer(IoHandler handler, LongConsumer waited) {
    this.handler = handler;
    this.waited = waited;
  }

  @Override
  public int run(IoHandlerContext context) {
    if (!context.canBlock()) {
      return handler.run(context);
    }
    this.context = context;
    handlingNanos = 0;
    long start = System.nanoTime();
    int handled = handler.run(this);
    waited.accept(System.nanoTime() - start - handlingNanos);
    return handled;
  }

  @Override
  public void initialize() {
    handler.initialize();
  }

  @Override
  public void prepareToDestroy() {
    handler.prepareToDestroy();
  }

  @Override
  public void destroy() {
    handler.destroy();
  }

  @Override
  public IoRegistration register(IoHandle handle) throws Exception {
    return handler.register(handle);
  }

  @Override
  public void wakeup() {
    handler.wakeup();
  }

  @Override
  public boolean isCompatible(Class<? extends IoHandle> type) {
    return handler.isCompatible(type);
  }

  @Override
  public boolean canBlock() {
    return requireNonNull(context).canBlock();
  }

  @Override
  public long delayNanos(long now) {
    return requireNonNull(context).delayNanos(now);
  }

  @Override
  public long deadlineNanos() {
    return requireNonNull(context).deadlineNanos();
  }

  @Override
  public boolean shouldReportActiveIoTime() {
    return true;
  }

  @Override
  public void reportActiveIoTime(long nanos) {
    handlingNanos = nanos;
  }
}

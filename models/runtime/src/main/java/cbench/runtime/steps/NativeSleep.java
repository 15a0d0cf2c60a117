package cbench.runtime.steps;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import cbench.api.Xorshift;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** The {@code pin} step: a sleep in C, from which no scheduler in the JVM can take the thread. */
final class NativeSleep {
  /** POSIX lets {@code usleep} refuse a whole second. */
  private static final int MAX_MICROS = 999_999;

  private static final MethodHandle USLEEP =
      Linker.nativeLinker()
          .downcallHandle(
              Linker.nativeLinker().defaultLookup().findOrThrow("usleep"),
              FunctionDescriptor.ofVoid(JAVA_INT));

  private NativeSleep() {}

  /** Sleeps for the whole time, even if a signal such as a profiler's interrupts it. */
  static int run(long micros, int state) {
    long end = System.nanoTime() + micros * 1_000;
    long left = micros;
    do {
      try {
        USLEEP.invokeExact((int) Math.min(left, MAX_MICROS));
      } catch (Throwable e) {
        throw new IllegalStateException(e);
      }
      left = Math.ceilDiv(end - System.nanoTime(), 1_000);
    } while (left > 0);
    return Xorshift.next(state);
  }
}

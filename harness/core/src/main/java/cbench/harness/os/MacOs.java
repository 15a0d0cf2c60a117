package cbench.harness.os;

import static cbench.harness.os.Libc.call;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import cbench.harness.CannotMeasure;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;

/** Reads another process's CPU clock on macOS, where the JDK reads only its own. */
final class MacOs {
  static final boolean HERE = Libc.has("proc_pid_rusage");

  // These are the version of struct rusage_info, and its length and fields in 64-bit words.
  private static final int VERSION = 1;
  private static final int WORDS = 18;
  private static final int USER = 2;
  private static final int SYSTEM = 3;
  private static final int CHILDREN_USER = 12;
  private static final int CHILDREN_SYSTEM = 13;

  private static final long TICKS_PER_SECOND = HERE ? ticksPerSecond() : 0;

  private MacOs() {}

  /** Returns the CPU time of a process and its reaped children, or nothing once it is gone. */
  static OptionalLong cpuNanos(int pid) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment usage = arena.allocate(JAVA_LONG, WORDS);
      return call("proc_pid_rusage", pid, VERSION, usage)
          ? OptionalLong.of(cpuNanos(usage.toArray(JAVA_LONG), TICKS_PER_SECOND))
          : OptionalLong.empty();
    }
  }

  /** The times are in ticks, which are nanoseconds on Intel but not on Apple's processors. */
  static long cpuNanos(long[] usage, long ticksPerSecond) {
    long ticks = usage[USER] + usage[SYSTEM] + usage[CHILDREN_USER] + usage[CHILDREN_SYSTEM];
    return Math.round(ticks * 1e9 / ticksPerSecond);
  }

  /** Unlike mach_timebase_info, this is right for an Intel JDK under Rosetta too. */
  private static long ticksPerSecond() {

    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocateFrom("hw.tbfrequency");
      MemorySegment value = arena.allocate(JAVA_LONG);
      MemorySegment size = arena.allocateFrom(JAVA_LONG, value.byteSize());
      if (!call("sysctlbyname", name, value, size, MemorySegment.NULL, 0L)) {
        throw new CannotMeasure("could not read the sysctl hw.tbfrequency");
      }
      return value.get(JAVA_LONG, 0);
    }
  }
}

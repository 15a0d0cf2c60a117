package cbench.harness.os;

import static cbench.harness.os.Libc.call;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;

/** System calls that the JDK lacks. Unless it says otherwise, a method works only on Linux. */
public final class Linux {
  private static final int MASK_WORDS = 64;
  private static final int PR_SET_TIMERSLACK = 29;
  private static final int PR_SET_CHILD_SUBREAPER = 36;
  private static final int SCHED_IDLE = 5;
  private static final int CLOCK_KIND = 3;
  private static final int WNOHANG = 1;

  private Linux() {}

  /** Returns the CPUs that the calling thread may run on, or none if the kernel won't say. */
  public static List<Integer> affinity() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mask = arena.allocate(JAVA_LONG, MASK_WORDS);
      call("sched_getaffinity", 0, mask.byteSize(), mask);
      return BitSet.valueOf(mask.toArray(JAVA_LONG)).stream().boxed().toList();
    }
  }

  /** Pins the calling thread and all that it starts from now on. Returns false if refused. */
  public static boolean pinThread(List<Integer> cpus) {
    return pin(0, cpus);
  }

  /** Pins every thread of this process. It does nothing for an empty list, on any system. */
  public static void pinProcess(List<Integer> cpus) {
    var pinned = new HashSet<Integer>();
    // A thread that was not yet pinned may have started another meanwhile.
    while (!cpus.isEmpty() && pinned.addAll(ProcFiles.numbers("/proc/self/task"))) {
      pinned.forEach(thread -> pin(thread, cpus));
    }
  }

  /** Stops Linux from delaying the calling thread's timers. Elsewhere it does nothing. */
  public static void sharpenTimers() {
    switchOn(PR_SET_TIMERSLACK);
  }

  /** Makes this process the parent of orphaned descendants. Outside Linux it does nothing. */
  public static void adoptOrphans() {
    switchOn(PR_SET_CHILD_SUBREAPER);
  }

  /** Removes an adopted process that has ended from the process table. */
  static void reap(int pid) {
    call("waitpid", pid, MemorySegment.NULL, WNOHANG);
  }

  private static void switchOn(int option) {
    if (ProcFiles.LINUX) {
      call("prctl", List.of(Linker.Option.firstVariadicArg(1)), option, 1L);
    }
  }

  /** Lets a thread (0 is the caller) run only on an idle CPU. Returns false if refused. */
  public static boolean runOnlyWhenIdle(int thread) {
    try (Arena arena = Arena.ofConfined()) {
      return call("sched_setscheduler", thread, SCHED_IDLE, arena.allocate(JAVA_INT));
    }
  }

  /** Returns a process's CPU time, exited threads included, or nothing once it is reaped. */
  public static OptionalLong cpuNanos(int pid) {
    return cpuNanos(pid, ~0);
  }

  /** Like {@link #cpuNanos(int)}, but sampled on the kernel's tick as in /proc/stat. */
  static OptionalLong sampledCpuNanos(int pid) {
    // The low bits of a clock's id give its kind, and the profiling clock has none of them set.
    return cpuNanos(pid, ~CLOCK_KIND);
  }

  private static OptionalLong cpuNanos(int pid, int idMask) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment id = arena.allocate(JAVA_INT);
      MemorySegment time = arena.allocate(JAVA_LONG, 2);
      if (!call("clock_getcpuclockid", pid, id)
          || !call("clock_gettime", id.get(JAVA_INT, 0) & idMask, time)) {
        return OptionalLong.empty();
      }
      return OptionalLong.of(
          time.getAtIndex(JAVA_LONG, 0) * 1_000_000_000 + time.getAtIndex(JAVA_LONG, 1));
    }
  }

  /** Pins any one thread, of any process. Returns false if refused. */
  public static boolean pin(int thread, List<Integer> cpus) {
    var bits = new BitSet();
    cpus.forEach(bits::set);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mask =
          arena.allocateFrom(JAVA_LONG, Arrays.copyOf(bits.toLongArray(), MASK_WORDS));
      return call("sched_setaffinity", thread, mask.byteSize(), mask);
    }
  }
}

package cbench.harness.os;

import static cbench.harness.os.Libc.call;
import static cbench.harness.os.Libc.function;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;

/** The system calls that the JDK does not offer. Use only where {@link ProcFiles#LINUX} is true. */
public final class Linux {
  private static final int MASK_WORDS = 64;
  private static final int PR_SET_TIMERSLACK = 29;
  private static final int PR_SET_CHILD_SUBREAPER = 36;
  private static final int SCHED_IDLE = 5;
  private static final int CLOCK_KIND = 3;
  private static final int WNOHANG = 1;

  private static final MethodHandle GET_AFFINITY =
      function("sched_getaffinity", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS));
  private static final MethodHandle SET_AFFINITY =
      function("sched_setaffinity", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS));

  private Linux() {}

  /** Linked on first use, as only some processes need them. */
  private static final class Clocks {
    static final MethodHandle ID =
        function("clock_getcpuclockid", FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS));
    static final MethodHandle READ =
        function("clock_gettime", FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS));
  }

  /** The CPUs that the calling thread may run on; empty if the kernel won't say. */
  public static List<Integer> affinity() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mask = arena.allocate(JAVA_LONG, MASK_WORDS);
      call(() -> (int) GET_AFFINITY.invokeExact(0, mask.byteSize(), mask));
      return BitSet.valueOf(mask.toArray(JAVA_LONG)).stream().boxed().toList();
    }
  }

  /** Confines the calling thread, and all that it starts from now on. False if refused. */
  public static boolean pinThread(List<Integer> cpus) {
    return pin(0, cpus);
  }

  /** Confines every thread of this process; does nothing for an empty list. */
  public static void pinProcess(List<Integer> cpus) {
    var pinned = new HashSet<Integer>();
    // A thread that was not yet pinned may have started another meanwhile.
    while (!cpus.isEmpty() && pinned.addAll(ProcFiles.numbers("/proc/self/task"))) {
      pinned.forEach(thread -> pin(thread, cpus));
    }
  }

  /** Stops the kernel from delaying the calling thread's timers to batch them with others. */
  public static void sharpenTimers() {
    switchOn(PR_SET_TIMERSLACK);
  }

  /** Makes this process the parent of any descendant that loses its own. */
  public static void adoptOrphans() {
    switchOn(PR_SET_CHILD_SUBREAPER);
  }

  /** Lets go of an adopted process that has ended. */
  static void reap(int pid) {
    MethodHandle wait =
        function("waitpid", FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT));
    call(() -> (int) wait.invokeExact(pid, MemorySegment.NULL, WNOHANG));
  }

  private static void switchOn(int option) {
    MethodHandle prctl =
        function(
            "prctl",
            FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG),
            Linker.Option.firstVariadicArg(1));
    call(() -> (int) prctl.invokeExact(option, 1L));
  }

  /**
   * Puts a thread, or the caller for 0, behind every other that wants its CPU. False if refused.
   */
  public static boolean runOnlyWhenIdle(int thread) {
    MethodHandle set =
        function(
            "sched_setscheduler", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment priority = arena.allocate(JAVA_INT);
      return call(() -> (int) set.invokeExact(thread, SCHED_IDLE, priority));
    }
  }

  /** A process's CPU time, its exited threads included; empty once it has been reaped. */
  public static OptionalLong cpuNanos(int pid) {
    return cpuNanos(pid, ~0);
  }

  /** The same as the kernel's tick has sampled it, which is how {@code /proc/stat} counts it. */
  static OptionalLong sampledCpuNanos(int pid) {
    // The low bits of a clock's id give its kind, and the profiling clock has none of them set.
    return cpuNanos(pid, ~CLOCK_KIND);
  }

  private static OptionalLong cpuNanos(int pid, int idMask) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment id = arena.allocate(JAVA_INT);
      MemorySegment time = arena.allocate(JAVA_LONG, 2);
      if (!call(() -> (int) Clocks.ID.invokeExact(pid, id))
          || !call(() -> (int) Clocks.READ.invokeExact(id.get(JAVA_INT, 0) & idMask, time))) {
        return OptionalLong.empty();
      }
      return OptionalLong.of(
          time.getAtIndex(JAVA_LONG, 0) * 1_000_000_000 + time.getAtIndex(JAVA_LONG, 1));
    }
  }

  private static boolean pin(int thread, List<Integer> cpus) {
    var bits = new BitSet();
    cpus.forEach(bits::set);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mask =
          arena.allocateFrom(JAVA_LONG, Arrays.copyOf(bits.toLongArray(), MASK_WORDS));
      return call(() -> (int) SET_AFFINITY.invokeExact(thread, mask.byteSize(), mask));
    }
  }
}

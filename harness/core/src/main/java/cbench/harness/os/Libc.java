package cbench.harness.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Calls functions of the C library. */
public final class Libc {
  private static final int SIGTTIN = 21;
  private static final int SIGTTOU = 22;
  private static final long SIG_IGN = 1;
  private static final Linker LINKER = Linker.nativeLinker();
  private static final Map<String, MethodHandle> LINKED = new ConcurrentHashMap<>();

  private Libc() {}

  /**
   * Calls a function, and returns whether its result was 0. The arguments' types give its
   * signature, so each must be the int, long or {@link MemorySegment} that C declares.
   */
  static boolean call(String name, Object... arguments) {
    return call(name, List.of(), arguments);
  }

  static boolean call(String name, List<Linker.Option> options, Object... arguments) {
    return result(name, options, arguments) == 0;
  }

  /** Calls a function whose result fits an int, and returns that. */
  static int result(String name, List<Linker.Option> options, Object... arguments) {
    MethodHandle function = LINKED.computeIfAbsent(name, _ -> link(name, options, arguments));
    try {
      return (int) function.invokeExact(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  static boolean has(String name) {
    return LINKER.defaultLookup().find(name).isPresent();
  }

  /**
   * Takes this process out of reach of signals to its parent's process group. It stays in the
   * session, and so in the scheduling group. A child that prompts on the terminal then gets an
   * error, where by default it would stop the whole new group.
   */
  public static void leaveProcessGroup() {
    call("signal", SIGTTIN, SIG_IGN);
    call("signal", SIGTTOU, SIG_IGN);
    call("setpgid", 0, 0);
  }

  private static MethodHandle link(String name, List<Linker.Option> options, Object[] arguments) {
    MemoryLayout[] types =
        Stream.of(arguments)
            .map(
                each ->
                    each instanceof Integer ? JAVA_INT : each instanceof Long ? JAVA_LONG : ADDRESS)
            .toArray(MemoryLayout[]::new);
    MemorySegment address = LINKER.defaultLookup().findOrThrow(name);
    var signature = FunctionDescriptor.of(JAVA_INT, types);
    return LINKER
        .downcallHandle(address, signature, options.toArray(Linker.Option[]::new))
        .asSpreader(Object[].class, types.length);
  }
}

package cbench.harness.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** Calls into the C library, and the calls that are the same on Linux and macOS. */
public final class Libc {
  private static final int SIGTTIN = 21;
  private static final int SIGTTOU = 22;
  private static final long SIG_IGN = 1;

  private Libc() {}

  /** A call that returns 0 if it succeeds. */
  interface Call {
    int invoke() throws Throwable;
  }

  static boolean call(Call call) {
    try {
      return call.invoke() == 0;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  static boolean has(String name) {
    return Linker.nativeLinker().defaultLookup().find(name).isPresent();
  }

  static MethodHandle function(
      String name, FunctionDescriptor signature, Linker.Option... options) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature, options);
  }

  /**
   * Takes this process out of reach of signals to its parent's process group. It stays in the
   * session, and so in the scheduling group. A child that prompts on the terminal then gets an
   * error, where by default it would stop the whole new group.
   */
  public static void leaveProcessGroup() {
    MethodHandle setGroup =
        function("setpgid", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT));
    MethodHandle signal = function("signal", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG));
    call(() -> (int) signal.invokeExact(SIGTTIN, SIG_IGN));
    call(() -> (int) signal.invokeExact(SIGTTOU, SIG_IGN));
    call(() -> (int) setGroup.invokeExact(0, 0));
  }
}

package cbench.harness.probe;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;

/**
 * Stops the optimising compiler (C2) of a server's JVMs with a compiler directive. Lowering its
 * threads' priority would not do: one that waits for a core while it holds a lock or delays a
 * collection stops its whole JVM.
 */
public final class OptimisingCompiler {
  /** The first match counts. A CPU step must cost what it did in the calibration. */
  private static final String DIRECTIVES =
      """
      [{match: "cbench/api/Xorshift.*", c2: {Exclude: false}},
       {match: "*.*", c2: {Exclude: true}}]
      """;

  /** The JVM that calls {@link #stop} needs this flag. */
  public static final String FLAG = "--add-exports=jdk.attach/sun.tools.attach=ALL-UNNAMED";

  private OptimisingCompiler() {}

  /**
   * Lets the JVMs among these processes keep the code that is optimised already, and compile the
   * rest with the quick compiler alone. A JVM that forbids attaching goes on as it was.
   *
   * @param scratch a folder that they can read
   */
  public static void stop(List<Integer> pids, Path scratch) throws IOException {
    Path file = Files.writeString(scratch.resolve("compiler-directives.json"), DIRECTIVES);
    // Attaching mostly waits. It sends a signal that would end any other program than a JVM.
    try (var threads = Executors.newCachedThreadPool()) {
      pids.stream()
          .filter(ThreadCounters::isJvm)
          .forEach(pid -> threads.execute(() -> addDirectives(pid, file)));
    }
  }

  /** Does as {@code jcmd} does, but without starting another JVM. */
  private static void addDirectives(int pid, Path file) {
    try {
      VirtualMachine jvm = VirtualMachine.attach(Integer.toString(pid));
      try {
        Method jcmd = jvm.getClass().getMethod("executeJCmd", String.class);
        ((InputStream) jcmd.invoke(jvm, "Compiler.directives_add \"" + file + "\"")).close();
      } finally {
        jvm.detach();
      }
    } catch (AttachNotSupportedException | IOException | ReflectiveOperationException e) {
      System.err.println("could not stop a JVM's optimising compiler: " + e);
    }
  }
}

package cbench.api;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to start a model's server, and what must run beside it.
 *
 * @param module the folder of the module whose classpath the server runs on
 * @param services programs to start first, off the server's cores
 * @param deferred whether the server answers 202 at once and accounts for the work at {@code /jobs}
 * @param limits the settings that could silently cap this server, for the report
 * @param script the command that starts the server, or null if {@code mainClass} does
 * @param workerJvms how many further JVMs the server starts, so that memory can be checked first
 */
public record Launch(
    String module,
    String mainClass,
    List<String> jvmFlags,
    List<Service> services,
    boolean deferred,
    Map<String, String> limits,
    @Nullable Script script,
    int workerJvms) {

  /** How many connections may wait to be accepted, unless the kernel allows fewer. */
  public static final int BACKLOG = 16_384;

  private static final List<String> COMMON_FLAGS =
      List.of(
          "-XX:+ExitOnOutOfMemoryError",
          // By default an exiting JVM waits 300 ms for threads that are blocked on sockets.
          "-XX:UserThreadWaitAttemptsAtExit=0",
          "-XX:CompileCommand=quiet",
          // A cpu step must be the same machine code, whatever calls it.
          dontInline("cbench.api.Xorshift::chunk"));

  /**
   * These methods are compiled separately. If they were inlined into one, all of it would be
   * recompiled whenever the load took a new branch, which costs a tenth of a measurement on one
   * core.
   */
  private static final List<String> NOT_INLINED =
      List.of(
          "cbench.runtime.*::*",
          "cbench.api.Request*::parse",
          "cbench.api.Request::target",
          "org.eclipse.jetty.http.HttpParser::parse*",
          "java.util.concurrent.CompletableFuture::*",
          "sun.nio.ch.SocketChannelImpl::read",
          "sun.nio.ch.SocketChannelImpl::write",
          "sun.nio.ch.SelectorImpl::*",
          "sun.nio.ch.EPollSelectorImpl::*");

  /** Starts a model that runs on the shared runtime and needs nothing else. */
  public static final Launch DEFAULT =
      of("models/builtin", "cbench.runtime.server.ServerMain")
          .withJvmFlags(NOT_INLINED.stream().map(Launch::dontInline).toList());

  /** Returns a launch with the flags and limits that all JVM servers share. */
  public static Launch of(String module, String mainClass) {
    return new Launch(module, mainClass, COMMON_FLAGS, List.of(), false, Map.of(), null, 0)
        .withCommonLimits();
  }

  /** Returns a launch of a program that implements the step protocol itself. */
  public static Launch of(Script script) {
    return new Launch("", "", List.of(), List.of(), false, Map.of(), script, 0);
  }

  private static String dontInline(String methods) {
    return "-XX:CompileCommand=dontinline," + methods;
  }

  public Launch withJvmFlags(List<String> more) {
    List<String> flags = Stream.concat(jvmFlags.stream(), more.stream()).toList();
    return new Launch(module, mainClass, flags, services, deferred, limits, script, workerJvms);
  }

  public Launch withService(Service service) {
    List<Service> all = Stream.concat(services.stream(), Stream.of(service)).toList();
    return new Launch(module, mainClass, jvmFlags, all, deferred, limits, script, workerJvms);
  }

  public Launch withDeferred(boolean answersAtOnce) {
    return new Launch(
        module, mainClass, jvmFlags, services, answersAtOnce, limits, script, workerJvms);
  }

  public Launch withWorkerJvms(int count) {
    return new Launch(module, mainClass, jvmFlags, services, deferred, limits, script, count);
  }

  public Launch withLimit(String name, String value) {
    var all = new TreeMap<>(limits);
    all.put(name, value);
    Map<String, String> sorted = Collections.unmodifiableMap(all);
    return new Launch(module, mainClass, jvmFlags, services, deferred, sorted, script, workerJvms);
  }

  /** Adds the limits that cbench sets on each of its own servers, where it can. */
  public Launch withCommonLimits() {
    return withLimit("connections", "unlimited")
        .withLimit("requests per connection", "unlimited")
        .withLimit("idle timeout", "none")
        .withLimit("listen backlog", BACKLOG + ", or the kernel's limit if lower");
  }

  /**
   * A private instance of an installed program.
   *
   * @param variable the environment variable in which the server finds its {@code host:port}
   */
  public record Service(String variable, Script script) {}
}

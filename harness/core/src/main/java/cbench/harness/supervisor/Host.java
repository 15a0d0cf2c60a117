package cbench.harness.supervisor;

import cbench.api.Script;
import cbench.harness.BadUsage;
import cbench.harness.Installation;
import cbench.harness.os.Machine;
import cbench.harness.os.ProcFiles;
import cbench.harness.probe.Usage;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The role that starts, watches and ends processes on the server's machine. */
public interface Host {

  String LOOPBACK = "127.0.0.1";

  /** A command before or after a trial may take this long. */
  Duration COMMAND_BOUND = Duration.ofMinutes(10);

  /**
   * A program to start.
   *
   * @param environment its variables, in whose values <code>${port}</code> stands for the port
   * @param folder the folder to run in; null for an empty one
   * @param cpus the CPUs to pin it to; empty for no pinning
   * @param address the address of this host on which it is to listen
   * @param port the port on which it is to listen; 0 for any that is free
   * @param linked whether it runs in a temporary folder with a link to each entry of {@code
   *     folder}, so that the files which it creates there go when it does
   * @param compilerCpus the CPUs to which {@link #awaitReady} moves its JIT compilers, where they
   *     stay until {@link #pinIfJvm}; empty to leave them on {@code cpus}
   */
  @RecordBuilder
  record Program(
      Script script,
      Map<String, String> environment,
      @Nullable String folder,
      List<Integer> cpus,
      String address,
      int port,
      boolean linked,
      List<Integer> compilerCpus)
      implements HostProgramBuilder.With {

    public Program(
        Script script,
        Map<String, String> environment,
        @Nullable String folder,
        List<Integer> cpus,
        String address,
        int port) {
      this(script, environment, folder, cpus, address, port, false, List.of());
    }

    /** Returns a program that runs in an empty folder, and listens on any loopback port. */
    public static Program of(Script script, List<Integer> cpus) {
      return new Program(script, Map.of(), null, cpus, LOOPBACK, 0);
    }

    static Program of(List<String> command, List<Integer> cpus) {
      return of(new Script(command, Map.of(), List.of()), cpus);
    }

    /** Adds the variables that it does not have yet. */
    public Program plus(Map<String, String> variables) {
      var all = new HashMap<>(variables);
      all.putAll(environment);
      return withEnvironment(all);
    }
  }

  /**
   * How a server ended.
   *
   * @param exitCode null if it was still running when it was stopped
   * @param log the end of what it printed
   */
  record Ending(@Nullable Integer exitCode, String log) {}

  /**
   * The speed of the CPU step.
   *
   * @param spreadPct how far the middle half of the samples lay apart
   * @param slowdownPct how much longer the step takes when all of the server's cores compute
   */
  record Calibration(double roundsPerMs, double spreadPct, double slowdownPct) {
    /** Whether the slowdown is more than two timings of one speed would differ by. */
    public boolean slowsDown() {
      return slowdownPct > 3;
    }
  }

  /**
   * What a host is, and has installed.
   *
   * @param kernel an id that is equal on hosts that share their CPUs, as containers do
   * @param reachedAt the address to which ssh connected, if it did
   */
  record Facts(
      Machine machine, String cbench, String jdk, String kernel, @Nullable String reachedAt) {
    public static Facts here() {
      List<String> connection = ProcFiles.words(System.getenv().getOrDefault("SSH_CONNECTION", ""));
      return new Facts(
          Machine.detect(),
          Installation.version(),
          System.getProperty("java.vm.vendor") + " " + System.getProperty("java.runtime.version"),
          ProcFiles.read("/proc/sys/kernel/random/boot_id"),
          connection.size() == 4 ? connection.get(2) : null);
    }

    /** Throws {@link BadUsage} unless that host's cbench is this one's version. */
    public Facts ofThisVersion(String host) {
      if (!cbench.equals(Installation.version())) {
        throw new BadUsage(
            "%s has cbench %s, and this is %s".formatted(host, cbench, Installation.version()));
      }
      return this;
    }
  }

  Facts facts();

  /** Waits for any other run on this machine to end, and keeps others out from then on. */
  void lock();

  /** Returns {@link HostRequirements#lack} for this host. */
  @Nullable String lack(HostRequirements requirements);

  /** Returns the {@code java} program of the JDK at {@code home}, or of cbench's own for null. */
  String java(@Nullable String home);

  String classpath(String module);

  /** Returns the median time of a call to the backend at that address that asks for no wait. */
  double roundTripUs(String address, int port);

  /** Pins the supervisor itself to these CPUs, out of the server's way. */
  void pin(List<Integer> cpus);

  /**
   * Keeps the server's CPUs busy if their speed would otherwise vary, or these and the {@code
   * others} if a hypervisor is slow to wake them. Returns whether it does either.
   */
  boolean keepAwake(List<Integer> server, List<Integer> others);

  /** Suspends {@link #keepAwake}, or takes it up again. */
  void letSleep(boolean on);

  /** Times the CPU step on the server's CPUs; the list is empty for no pinning. */
  Calibration calibrate(List<Integer> cpus);

  /** Returns the percentage of {@code cpus} that others use steadily, or null if unknown. */
  @Nullable Double ambientPct(List<Integer> cpus);

  /** Starts a program, and returns its port, by which the other calls know it. */
  int start(Program program);

  /**
   * Keeps a program to be run to its end by {@link #stop}, and returns its id. If the run ends
   * first, however it does, the program runs once everything that was started after this call has
   * ended.
   */
  int defer(Program program);

  /** Returns the CPU time that these programs have used so far, with all their processes. */
  long cpuNanos(List<Integer> ports);

  /**
   * Returns once the server accepts connections and, if there is a {@code path}, answers that with
   * 200. Refuses if the server ends or takes too long.
   */
  void awaitReady(int port, @Nullable String path);

  /** Waits for a program that is no server. Returns its exit code, or null if it runs on. */
  @Nullable Integer awaitEnd(int port, long boundNanos);

  /** Whether the program's own processes listen on the port, and not a container's, say. */
  boolean serves(int port);

  boolean running(int port);

  /**
   * Waits, within a bound, until the server's JIT compilers have nothing left to do, and returns
   * the CPU time that they took meanwhile.
   */
  long awaitCompilers(int port, long boundNanos);

  /** Moves a server's threads to these CPUs if it is a JVM, and returns whether it is. */
  boolean pinIfJvm(int port, List<Integer> cpus);

  /** Stops the optimising compilers of the server's JVMs for good. */
  void stopOptimising(int port);

  /** Attaches to the server's JVMs, if it has any. Call it once, before a watch that counts. */
  void attach(int port);

  /**
   * Returns the bytes that the attached JVMs hold after a full collection, or null if there is
   * none.
   */
  @Nullable Long liveHeapBytes(int port);

  /**
   * Starts watching the server, with a snapshot at each of the given times from now. With {@code
   * count}, it also counts allocation and outbound calls.
   */
  void watch(int port, List<Long> sampleAtNanos, boolean count);

  /** Stops watching the server, and returns what it used. */
  Usage usage(int port);

  /** Returns the body of the server's answer to a GET of {@code target}. */
  String fetch(int port, String target);

  /**
   * Ends a program's whole process tree. A deferred one first gets {@link #COMMAND_BOUND} to run.
   */
  Ending stop(int port);
}

package cbench.harness.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cbench.harness.Installation;
import cbench.harness.os.CpuCounters;
import cbench.harness.os.Linux;
import cbench.harness.os.Machine;
import cbench.harness.os.ProcFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps CPUs from falling asleep, with a thread on each that runs only when nothing else wants to,
 * and whose time counts as idle. A hypervisor can take milliseconds to wake a CPU, which would pass
 * for the server's latency. Turbo and governors make a core's speed depend on how busy it and the
 * others are, which would pass for the server's overhead.
 */
public final class CpuKeepAwake implements AutoCloseable {
  public static final CpuKeepAwake NONE = new CpuKeepAwake(null, Map.of());

  /** This is used only in the child process that runs the threads. */
  private static volatile boolean shouldPause;

  private final @Nullable Process process;
  private final Map<Integer, String> threads;
  private boolean paused;

  private CpuKeepAwake(@Nullable Process process, Map<Integer, String> threads) {
    this.process = process;
    this.threads = threads;
  }

  /** Whether a hypervisor has taken time, and no CPU has a sibling that a thread would slow. */
  public static boolean wakesSlowly(Machine machine) {
    return machine.cores().stream().allMatch(siblings -> siblings.size() == 1)
        && ProcFiles.read("/sys/devices/system/cpu/smt/active").matches("0?")
        && CpuCounters.now().stolenNanos(machine.cpus()) > 0;
  }

  /** Returns the CPUs to keep awake, or none if that would slow the server or gain nothing. */
  public static List<Integer> cpus(
      Machine machine, boolean wakesSlowly, List<Integer> server, List<Integer> others) {
    if (machine.governor() != null) {
      boolean siblings =
          machine.cores().stream()
              .anyMatch(core -> core.stream().filter(server::contains).count() > 1);
      return siblings ? List.of() : server;
    }
    return wakesSlowly && machine.quota() == null
        ? Stream.concat(server.stream(), others.stream()).toList()
        : List.of();
  }

  public static CpuKeepAwake over(List<Integer> cpus) throws IOException {
    var command = new ArrayList<>(Installation.command(CpuKeepAwake.class, "-Xint", "-Xmx16m"));
    cpus.forEach(cpu -> command.add(cpu.toString()));
    Process process =
        Installation.child(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    BufferedReader lines = process.inputReader(UTF_8);
    var threads = new HashMap<Integer, String>();
    while (threads.size() < cpus.size()) {
      List<String> words = ProcFiles.words(Objects.requireNonNullElse(lines.readLine(), ""));
      if (words.isEmpty()) {
        process.destroyForcibly();
        return NONE;
      }
      threads.put(Integer.valueOf(words.get(0)), "/proc/" + words.get(1));
    }
    return new CpuKeepAwake(process, threads);
  }

  /**
   * Starts a thread on each CPU, which prints that CPU and its own folder under /proc. A byte of 1
   * on stdin pauses the threads, a 0 resumes them, and the end of stdin ends the process.
   */
  public static void main(String[] cpus) throws IOException {
    List<Thread> spinners =
        Stream.of(cpus)
            .map(cpu -> Thread.ofPlatform().start(() -> occupy(Integer.parseInt(cpu))))
            .toList();
    for (int signal = System.in.read(); signal >= 0; signal = System.in.read()) {
      shouldPause = signal == 1;
      spinners.forEach(LockSupport::unpark);
    }
    Runtime.getRuntime().halt(0);
  }

  @SuppressWarnings("ThreadPriorityCheck") // It yields so as to keep no time that it is given.
  private static void occupy(int cpu) {
    try {
      String line = cpu + " " + Files.readSymbolicLink(Path.of("/proc/thread-self"));
      if (Linux.pinThread(List.of(cpu)) && Linux.runOnlyWhenIdle(0)) {
        System.out.println(line);
        while (true) {
          if (shouldPause) {
            LockSupport.park();
          } else {
            Thread.yield();
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  /** Lets the CPUs sleep, or keeps them awake again. */
  public void pause(boolean on) throws IOException {
    if (process != null) {
      paused = on;
      process.getOutputStream().write(on ? 1 : 0);
      process.getOutputStream().flush();
    }
  }

  public boolean active() {
    return process != null;
  }

  /** Whether none of these CPUs can fall idle just now. */
  boolean fills(List<Integer> cpus) {
    return !paused && threads.keySet().containsAll(cpus);
  }

  /** Whether the thread with this folder under /proc is one of those that keep CPUs awake. */
  boolean has(String folder) {
    return threads.containsValue(folder);
  }

  /** Returns the time that its threads have spent on these CPUs. */
  public long nanos(List<Integer> cpus) {
    return cpus.stream()
        .filter(threads::containsKey)
        .flatMap(cpu -> ProcFiles.SchedStat.of(requireNonNull(threads.get(cpu))).stream())
        .mapToLong(ProcFiles.SchedStat::cpuNanos)
        .sum();
  }

  @Override
  public void close() {
    if (process != null) {
      process.destroyForcibly();
    }
  }
}

package cbench.harness.supervisor;

import static java.util.Objects.requireNonNull;

import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import cbench.harness.channel.RoleProcess;
import cbench.harness.channel.RoleServer;
import cbench.harness.os.Libc;
import cbench.harness.os.Linux;
import cbench.harness.os.Machine;
import cbench.harness.os.MachineLock;
import cbench.harness.os.PortOwners;
import cbench.harness.os.ProcFiles;
import cbench.harness.probe.CpuKeepAwake;
import cbench.harness.probe.ForeignLoad;
import cbench.harness.probe.JvmCounters;
import cbench.harness.probe.OptimisingCompiler;
import cbench.harness.probe.ThreadCounters;
import cbench.harness.probe.Usage;
import cbench.harness.probe.UsageProbe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The {@link Host} role on this machine. No process that it started outlives it. */
public final class Supervisor implements Host, AutoCloseable {
  private static final Duration START_BOUND = Duration.ofMinutes(2);

  private final Facts facts = Facts.here();
  private final Map<Integer, SupervisedProcess> children = new ConcurrentHashMap<>();
  private final Map<Integer, JvmCounters> attached = new ConcurrentHashMap<>();
  private final Map<Integer, UsageProbe> watches = new HashMap<>();
  private final Map<Integer, Program> deferred = new HashMap<>();

  /** The ids of the children and of the deferred programs, the latest first. */
  private final Deque<Integer> order = new ArrayDeque<>();

  private CpuKeepAwake keepAwake = CpuKeepAwake.NONE;

  @SuppressWarnings("UnusedVariable") // It is held until this process ends.
  private @Nullable MachineLock lock;

  private boolean adopts;
  private boolean closed;

  public static void main(String[] arguments) throws IOException {
    // It must outlive a kill of cbench's whole group, to end the servers that have left that group.
    Libc.leaveProcessGroup();
    var supervisor = new Supervisor();
    Linux.adoptOrphans();
    supervisor.adopts = ProcFiles.LINUX;
    Runtime.getRuntime().addShutdownHook(new Thread(supervisor::close));
    RoleServer.serve(Map.of(Host.class, supervisor));
  }

  /** Starts a supervisor, without the optimising compiler, which would disturb the load. */
  public static RoleProcess spawn(Path logs) throws IOException {
    String home = "-Dcbench.home=" + System.getProperty("cbench.home");
    var command =
        Installation.command(
            Supervisor.class, "-XX:TieredStopAtLevel=1", "-Xmx256m", OptimisingCompiler.FLAG, home);
    return new RoleProcess("supervisor", command, logs);
  }

  @Override
  public Facts facts() {
    return facts;
  }

  @Override
  public void lock() {
    try {
      lock = new MachineLock();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable String lack(HostRequirements requirements) {
    return requirements.lack();
  }

  @Override
  public String java(@Nullable String home) {
    return Installation.java(home).toString();
  }

  @Override
  public String classpath(String module) {
    return Installation.classpath(module);
  }

  @Override
  public double roundTripUs(String address, int port) {
    return new ServerEndpoint(address, port).roundTripUs();
  }

  @Override
  public void pin(List<Integer> cpus) {
    Linux.pinProcess(cpus);
  }

  @Override
  public synchronized boolean keepAwake(List<Integer> server, List<Integer> others) {
    Machine machine = facts.machine();
    List<Integer> cpus =
        CpuKeepAwake.cpus(machine, CpuKeepAwake.wakesSlowly(machine), server, others);
    try {
      if (!keepAwake.active() && !cpus.isEmpty()) {
        children.values().forEach(child -> child.tree().stopAdopting());
        keepAwake = CpuKeepAwake.over(cpus);
      }
      return keepAwake.active();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void letSleep(boolean on) {
    try {
      // A server that leaves cores unused would otherwise speed up on the rest.
      keepAwake.pause(on && facts.machine().governor() == null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Calibration calibrate(List<Integer> cpus) {
    // Like a server, it needs the optimising compiler, whatever flags the other roles have.
    var command =
        new ArrayList<>(Installation.command(Calibrator.class, "-XX:TieredStopAtLevel=4"));
    command.add("" + Math.max(1, cpus.size()));
    int id = start(Program.of(command, cpus));
    child(id).ends(START_BOUND);
    return Calibrator.read(stop(id).log());
  }

  @Override
  public @Nullable Double ambientPct(List<Integer> cpus) {
    if (cpus.isEmpty()) {
      return null;
    }
    // This load is excused for the whole run, so the lowest sample counts, and never a brief peak.
    double least = 100;
    for (int sample = 0; sample < 4; sample++) {
      var foreignLoad = new ForeignLoad(cpus, "", keepAwake);
      long start = System.nanoTime();
      LockSupport.parkNanos(foreignLoad.shortestNanos());
      Long others = foreignLoad.processNanos();
      if (others == null) {
        return null;
      }
      least = Math.min(least, 100.0 * others / (System.nanoTime() - start) / cpus.size());
    }
    return least;
  }

  @Override
  public synchronized int start(Program program) {
    if (closed) {
      throw new CannotMeasure("the run is ending");
    }
    int port = program.port() == 0 ? freePort(program.address()) : program.port();
    if (!free(program.address(), port)) {
      throw new CannotMeasure("port " + port + " is in use, or not open to this user");
    }
    launch(program, port);
    order.push(port);
    return port;
  }

  @Override
  public synchronized int defer(Program program) {
    int id = freePort(program.address());
    deferred.put(id, program);
    order.push(id);
    return id;
  }

  @Override
  public long cpuNanos(List<Integer> ports) {
    return ports.stream().mapToLong(port -> child(port).tree().cpuNanos()).sum();
  }

  private void launch(Program program, int port) {
    children.values().forEach(child -> child.tree().stopAdopting());
    children.put(port, new SupervisedProcess(program, port, adopts));
  }

  @Override
  public void awaitReady(int port, @Nullable String path) {
    long deadline = System.nanoTime() + START_BOUND.toNanos();
    SupervisedProcess child = child(port);
    var endpoint = new ServerEndpoint(child.program().address(), port);
    for (String lack = endpoint.lack(path); lack != null; lack = endpoint.lack(path)) {
      if (!child.running()) {
        throw new CannotMeasure(
            "it ended before it " + (path == null ? "accepted a connection" : "was ready"));
      }
      if (System.nanoTime() > deadline) {
        throw new CannotMeasure("after " + START_BOUND.toSeconds() + " s, " + lack);
      }
      if (!child.program().compilerCpus().isEmpty()) {
        ThreadCounters.of(child.tree()).pinCompilers(child.program().compilerCpus());
      }
      LockSupport.parkNanos(path == null ? 5_000_000 : 50_000_000);
    }
  }

  @Override
  public @Nullable Integer awaitEnd(int port, long boundNanos) {
    return child(port).finish(Duration.ofNanos(boundNanos));
  }

  @Override
  public boolean serves(int port) {
    return PortOwners.include(child(port).tree().pids(), port);
  }

  @Override
  public boolean running(int port) {
    return child(port).running();
  }

  @Override
  public long awaitCompilers(int port, long boundNanos) {
    long deadline = System.nanoTime() + boundNanos;
    ThreadCounters before = ThreadCounters.of(child(port).tree());
    do {
      LockSupport.parkNanos(10_000_000);
    } while (System.nanoTime() < deadline && before.compiling());
    return ThreadCounters.of(child(port).tree()).cpuNanosSince(before, ThreadCounters.Job.COMPILER);
  }

  @Override
  public boolean pinIfJvm(int port, List<Integer> cpus) {
    // The second pass catches the threads that were started during the first.
    ThreadCounters.of(child(port).tree()).pinIfJvm(cpus);
    return ThreadCounters.of(child(port).tree()).pinIfJvm(cpus);
  }

  @Override
  public void stopOptimising(int port) {
    try {
      OptimisingCompiler.stop(child(port).tree().pids(), child(port).scratch());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void attach(int port) {
    attached.put(port, JvmCounters.attach(child(port).tree()));
  }

  @Override
  public @Nullable Long liveHeapBytes(int port) {
    return requireNonNull(attached.get(port)).liveBytes();
  }

  @Override
  public void watch(int port, List<Long> sampleAtNanos, boolean count) {
    SupervisedProcess child = child(port);
    watches.put(
        port,
        new UsageProbe(
            child.tree(),
            child.program().cpus(),
            keepAwake,
            sampleAtNanos,
            count ? attached.get(port) : null));
  }

  @Override
  public Usage usage(int port) {
    return requireNonNull(watches.remove(port)).end();
  }

  @Override
  public String fetch(int port, String target) {
    return new ServerEndpoint(child(port).program().address(), port).fetch(target);
  }

  @Override
  public synchronized Ending stop(int port) {
    order.remove(port);
    Program last = deferred.remove(port);
    Integer exitCode = null;
    if (last != null) {
      try {
        launch(last, port);
      } catch (CannotMeasure e) {
        return new Ending(null, e.getMessage() + "\n");
      }
      exitCode = child(port).finish(COMMAND_BOUND);
    }
    Ending ending = child(port).stop();
    Optional.ofNullable(attached.remove(port)).ifPresent(JvmCounters::close);
    children.remove(port);
    return last == null ? ending : new Ending(exitCode, ending.log());
  }

  @Override
  public synchronized void close() {
    closed = true;
    List.copyOf(order).forEach(this::stop);
    keepAwake.close();
  }

  private SupervisedProcess child(int port) {
    return requireNonNull(children.get(port));
  }

  private boolean free(String address, int port) {
    try (var _ = new ServerSocket(port, 1, InetAddress.getByName(address))) {
      return !order.contains(port);
    } catch (IOException _) {
      return false;
    }
  }

  /** Stays below the ports of outgoing connections, which could take it before the server. */
  private int freePort(String address) {
    for (int tries = 0; tries < 100; tries++) {
      int port = ThreadLocalRandom.current().nextInt(20_000, 32_000);
      if (free(address, port)) {
        return port;
      }
    }
    throw new CannotMeasure("found no free port between 20000 and 32000 on " + address);
  }
}

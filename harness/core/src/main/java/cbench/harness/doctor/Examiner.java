package cbench.harness.doctor;

import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Need;
import cbench.api.Options;
import cbench.api.Postgres;
import cbench.harness.io.Transport;
import cbench.harness.os.CpuCounters;
import cbench.harness.os.CpuPlacement;
import cbench.harness.os.Linux;
import cbench.harness.os.Machine;
import cbench.harness.os.ProcFiles;
import cbench.harness.plan.ModelRegistry;
import cbench.harness.supervisor.Host;
import cbench.harness.supervisor.HostRequirements;
import cbench.harness.supervisor.Supervisor;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes an {@link Examination} of this machine, in about a second. */
public final class Examiner {
  private static final int SLEEPS = 300;
  private static final long SLEEP_NANOS = 500_000;

  private Examiner() {}

  public static Examination examine() {
    Machine machine = Machine.detect();
    CpuPlacement placement = CpuPlacement.of(machine, CpuPlacement.defaultServerCores(machine));
    String transport = Transport.best().label();
    long start = System.nanoTime();
    List<Integer> cpus = machine.cpus();
    long stolen = CpuCounters.now().stolenNanos(cpus);
    Host.Calibration step;
    Double foreign;
    long[] late;
    try (var host = new Supervisor()) {
      host.pin(placement.harnessPins());
      step = host.calibrate(placement.serverPins());
      late = lateness();
      foreign = host.ambientPct(placement.serverPins());
    }
    stolen = CpuCounters.now().stolenNanos(cpus) - stolen;
    double stealPct = 100.0 * stolen / (System.nanoTime() - start) / cpus.size();
    String clock =
        ProcFiles.read("/sys/devices/system/clocksource/clocksource0/current_clocksource");
    return new Examination(
        machine,
        least(Stream.of(ProcFiles.read("/proc/sys/net/core/somaxconn"))),
        threads(),
        clock.isEmpty() ? null : clock,
        late[SLEEPS / 2] / 1e3,
        late[SLEEPS * 99 / 100 - 1] / 1e3,
        step,
        foreign,
        stealPct,
        transport,
        programs());
  }

  private static List<Examination.Program> programs() {
    var users = new LinkedHashMap<Need, String>();
    for (Model model : ModelRegistry.installed().all()) {
      Launch launch = model.launch(Options.of(model.describe(), Map.of(), 1));
      HostRequirements.needs(launch, launch.services())
          .forEach(need -> users.putIfAbsent(need, model.describe().name()));
    }
    users.put(Postgres.service(1, List.of()).script().needs().getFirst(), "the sql step");
    users.put(new Need("WRK", List.of("wrk"), "apt install wrk"), "ci/benchmark");
    return users.entrySet().stream()
        .map(e -> Examination.Program.of(e.getKey(), e.getValue()))
        .toList();
  }

  /** Returns how late short sleeps end, in order. The timers are set as the generator's are. */
  private static long[] lateness() {
    Linux.sharpenTimers();
    var late = new long[SLEEPS];
    for (int i = 0; i < SLEEPS; i++) {
      long due = System.nanoTime() + SLEEP_NANOS;
      for (long left = SLEEP_NANOS; left > 0; left = due - System.nanoTime()) {
        LockSupport.parkNanos(left);
      }
      late[i] = System.nanoTime() - due;
    }
    Arrays.sort(late);
    return late;
  }

  private static @Nullable Long threads() {
    Stream<String> user =
        ProcFiles.read("/proc/self/limits")
            .lines()
            .filter(line -> line.startsWith("Max processes"))
            .map(line -> ProcFiles.words(line).get(2));
    Stream<String> own =
        ProcFiles.read("/proc/self/cgroup")
            .lines()
            .map(line -> line.split(":", 3))
            .filter(fields -> fields[1].isEmpty() || fields[1].equals("pids"))
            .map(fields -> "/sys/fs/cgroup/" + fields[1] + fields[2] + "/pids.max");
    Stream<String> system =
        Stream.of(
            "/proc/sys/kernel/threads-max",
            "/proc/sys/kernel/pid_max",
            "/sys/fs/cgroup/pids.max",
            "/sys/fs/cgroup/pids/pids.max");
    return least(Stream.concat(user, Stream.concat(own, system).map(ProcFiles::read)));
  }

  /** Returns the lowest limit, or null. An absent limit is empty, or a word such as "max". */
  private static @Nullable Long least(Stream<String> limits) {
    return limits
        .filter(limit -> limit.matches("\\d{1,18}"))
        .map(Long::valueOf)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }
}

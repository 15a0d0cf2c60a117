package cbench.harness.doctor;

import static java.util.stream.Collectors.joining;

import cbench.harness.io.Transport;
import cbench.harness.os.Machine;
import cbench.harness.os.ProcFiles;
import cbench.harness.plan.Stage;
import cbench.harness.supervisor.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what in an examination is a problem. */
public final class Diagnosis {

  /** The most connections that a scenario opens, and some to spare. */
  private static final int CONNECTIONS = Stage.MOST_CONNECTIONS + 1000;

  private static final int BACKLOG = 4096;
  private static final Set<String> SLOW_CLOCKS =
      Set.of("hpet", "acpi_pm", "jiffies", "refined-jiffies", "xen");

  private Diagnosis() {}

  public static List<Finding> of(Examination found) {
    return Stream.of(cpus(found.machine()), limits(found), noise(found), software(found))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Finding> cpus(Machine machine) {
    int cpus = machine.cpus().size();
    int cores = machine.cores().size();
    Double quota = machine.quota();
    String governor = machine.governor();
    return List.of(
        Finding.of(
            "Cores",
            cpus + " logical, " + cores + " physical" + classes(machine),
            cores < 2,
            "The harness must share the server's core, which adds to latency. Use a machine with two physical cores or more."),
        Finding.of(
            "Governor",
            governor == null ? "none" : governor,
            governor != null && !governor.equals("performance"),
            "A core that has been idle may run slowly. cbench keeps a JVM model's cores busy, but not those of other servers. Choose: cpupower frequency-set -g performance."),
        Finding.of(
            "Pinning",
            machine.pinning() ? "works" : "not available",
            !machine.pinning(),
            "Every server will get every CPU, and CPU shares and limits will be left empty. Run on Linux, with sched_setaffinity allowed."),
        Finding.of(
            "CPU quota",
            quota == null ? "none" : figure(quota) + " cores",
            quota != null,
            "Only as many whole cores as the quota covers are used, and under one the CPU shares are left empty. Give the container cores (--cpuset-cpus) instead of a quota (--cpus)."));
  }

  private static String classes(Machine machine) {
    return machine.classes().stream()
        .filter(coreClass -> coreClass.name() != null)
        .map(coreClass -> "; " + coreClass.name() + ": " + coreClass.cores().size())
        .collect(joining());
  }

  private static List<Finding> limits(Examination found) {
    return List.of(
        limit(
            "Descriptors",
            found.machine().descriptors(),
            CONNECTIONS,
            "Scenarios with many connections will be refused. Raise it: ulimit -n 65536 (the hard limit is in /etc/security/limits.conf, or Docker's --ulimit)."),
        limit(
            "Local ports",
            (long) found.machine().ports(),
            CONNECTIONS,
            "Scenarios with many connections will be refused. Widen the range: sysctl net.ipv4.ip_local_port_range='32768 60999'."),
        limit(
            "Listen queue",
            found.backlog(),
            BACKLOG,
            "A burst of new connections can be dropped, and retried a second later. Raise it: sysctl net.core.somaxconn=4096."),
        limit(
            "Threads",
            found.threads(),
            CONNECTIONS,
            "A thread for each of 10,000 connections will not fit. Raise ulimit -u, the container's --pids-limit or sysctl kernel.threads-max, whichever is lowest."));
  }

  private static List<Finding> noise(Examination found) {
    String clock = found.clockSource();
    Double foreign = found.foreignPct();
    Host.Calibration step = found.step();
    return List.of(
        Finding.of(
            "Timers",
            "late by %s us, and by %s us once in 100"
                .formatted(figure(found.timerLateUs()), figure(found.timerTailUs())),
            found.timerLateUs() > 200 || found.timerTailUs() > 2000,
            "Waits will run long and tails will be noisy. Stop other work, and choose the performance governor or a dedicated instance."),
        Finding.of(
            "Clock source",
            clock == null ? "unknown" : clock,
            clock != null && SLOW_CLOCKS.contains(clock),
            "Reading this clock is slow or coarse. Choose tsc or kvm-clock in /sys/devices/system/clocksource/clocksource0/current_clocksource."),
        Finding.of(
            "CPU step",
            "%d rounds/ms, spread %s%%"
                .formatted(Math.round(step.roundsPerMs()), figure(step.spreadPct())),
            step.spreadPct() > 2,
            "The same work takes a varying time, which widens every interval. Turn off turbo and frequency scaling, or use a dedicated instance."),
        Finding.of(
            "All cores busy",
            "the step takes " + figure(Math.max(0, step.slowdownPct())) + "% longer",
            step.slowsDown(),
            "Where cbench can't keep the server's cores busy throughout, that time counts as overhead. Turn off turbo."),
        foreign == null
            ? new Finding(
                "Foreign load",
                "unknown",
                "Others can use the server's cores unseen, so the idle and foreign shares will be left empty. Run on Linux, with pinning and the host's own /proc/stat.")
            : Finding.of(
                "Foreign load",
                figure(foreign) + "% of the server's cores",
                foreign > 2,
                "Measurements may be discarded and repeated. Stop the other processes or containers; top on the host shows them."),
        Finding.of(
            "Steal",
            ProcFiles.LINUX ? figure(found.stealPct()) + "%" : "unknown",
            found.stealPct() > 1,
            "The hypervisor gives these cores to others. Use a dedicated instance, not a burstable one."));
  }

  private static List<Finding> software(Examination found) {
    var findings = new ArrayList<Finding>();
    findings.add(
        Finding.of(
            "Transport",
            found.transport(),
            found.transport().equals(Transport.NIO.label()),
            "Its timers count whole milliseconds. Run on Linux, with a temporary folder that allows native libraries (not noexec)."));
    for (Examination.Program program : found.programs()) {
      String state = program.installed() ? "installed" : "not on the PATH";
      String remedy = "Only " + program.user() + " needs it: " + program.install() + ".";
      findings.add(Finding.of(program.name(), state, !program.installed(), remedy));
    }
    return findings;
  }

  private static Finding limit(String subject, @Nullable Long value, int needed, String remedy) {
    return value == null
        ? new Finding(subject, "unknown", null)
        : Finding.of(subject, value.toString(), value < needed, remedy);
  }

  private static String figure(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }
}

package cbench.harness.plan;

import cbench.harness.BadUsage;
import cbench.harness.os.Machine;

/** Checks that a machine has the file descriptors and ports that a load needs. */
public final class DescriptorCheck {
  /** A process needs these descriptors for its jars, pipes and pollers. */
  private static final int RESERVE = 256;

  private DescriptorCheck() {}

  /** Returns how many connections can be active at once if one takes {@code each} descriptors. */
  public static int spareConnections(Machine machine, int idle, int each) {
    return (int)
        Math.max(
            1, Math.min((machine.descriptors() - RESERVE - idle) / each, machine.ports() - idle));
  }

  /** Throws {@link BadUsage} if too few are left. An active connection takes {@code each}. */
  public static void check(Machine machine, int active, int idle, int each) {
    long descriptors = RESERVE + idle + (long) active * each;
    if (descriptors > machine.descriptors()) {
      throw new BadUsage(
          "%d connections need about %d file descriptors, but the limit is %d; raise it with 'ulimit -n %d' (the hard limit, if need be, in /etc/security/limits.conf or with Docker's --ulimit)"
              .formatted(active + idle, descriptors, machine.descriptors(), descriptors));
    }
    if (active + idle > machine.ports()) {
      throw new BadUsage(
          "%d connections need as many local ports, but there are %d; use fewer, or widen the range with sysctl net.ipv4.ip_local_port_range"
              .formatted(active + idle, machine.ports()));
    }
  }
}

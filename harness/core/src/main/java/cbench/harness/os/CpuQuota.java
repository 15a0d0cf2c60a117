package cbench.harness.os;

import java.nio.file.Path;
import java.util.List;

/** The CPU bandwidth limit of this process's cgroup and its ancestors, in either cgroup version. */
final class CpuQuota {
  private CpuQuota() {}

  /** Returns the quota in cores, or infinity. {@code membership} is /proc/self/cgroup's text. */
  static double cores(String membership, Path mount) {
    double cores = Double.POSITIVE_INFINITY;
    for (String line : membership.lines().toList()) {
      String[] fields = line.split(":", 3);
      boolean unified = fields[1].isEmpty();
      if (!unified && !List.of(fields[1].split(",", 0)).contains("cpu")) {
        continue;
      }
      Path root = unified ? mount : mount.resolve("cpu");
      for (Path group = Path.of(root + fields[2]);
          group != null && group.startsWith(root);
          group = group.getParent()) {
        String limit =
            unified
                ? ProcFiles.read(group + "/cpu.max")
                : ProcFiles.read(group + "/cpu.cfs_quota_us")
                    + " "
                    + ProcFiles.read(group + "/cpu.cfs_period_us");
        if (limit.matches("\\d+ \\d+")) {
          List<String> parts = ProcFiles.words(limit);
          cores =
              Math.min(cores, Double.parseDouble(parts.get(0)) / Double.parseDouble(parts.get(1)));
        }
      }
    }
    return cores;
  }
}

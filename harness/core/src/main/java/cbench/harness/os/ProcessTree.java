package cbench.harness.os;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A process and its descendants. One that has been seen stays a member if its parent dies. */
public final class ProcessTree {
  private static final long SELF = ProcessHandle.current().pid();

  private final Map<Integer, Boolean> members = new HashMap<>();
  private final int root;
  private boolean adopts;

  /**
   * {@code strangers} ran before the root did. While it {@code adopts}, any other child of this
   * process is a daemon that a member left behind.
   */
  public ProcessTree(int root, List<Integer> strangers, boolean adopts) {
    this.root = root;
    this.adopts = adopts;
    strangers.forEach(pid -> members.put(pid, false));
    members.put(root, true);
  }

  /** Call before this process starts another child. */
  public synchronized void stopAdopting() {
    pids();
    adopts = false;
  }

  /** The members that have not ended. */
  public List<ProcessHandle> living() {
    return pids().stream()
        .filter(pid -> ProcFiles.Stat.of("/proc/" + pid).filter(stat -> !stat.ended()).isPresent())
        .flatMap(pid -> ProcessHandle.of(pid).stream())
        .toList();
  }

  /** Kills every member, also those that are forked meanwhile, and reaps the adopted ones. */
  public void exterminate() {
    for (int pass = 0; pass < 500 && !living().isEmpty(); pass++) {
      living().forEach(ProcessHandle::destroyForcibly);
      LockSupport.parkNanos(10_000_000);
    }
    pids().stream().filter(pid -> pid != root).forEach(Linux::reap);
  }

  /** The members now. Cheap enough to call under load: only new processes are looked at. */
  public synchronized List<Integer> pids() {
    if (!ProcFiles.LINUX) {
      return ProcessHandle.of(root).stream()
          .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
          .map(process -> (int) process.pid())
          .toList();
    }
    List<Integer> all = ProcFiles.numbers("/proc");
    members.keySet().retainAll(new HashSet<>(all));
    var pids = new ArrayList<Integer>();
    for (int pid : all) {
      if (contains(pid)) {
        pids.add(pid);
      }
    }
    return pids;
  }

  /** CPU time of all members, with that of their exited threads and children. */
  public long cpuNanos() {
    return cpuNanos(MacOs.HERE ? MacOs::cpuNanos : Linux::cpuNanos);
  }

  /** The same by {@link Linux#sampledCpuNanos}. */
  public long sampledCpuNanos() {
    return cpuNanos(Linux::sampledCpuNanos);
  }

  private long cpuNanos(IntFunction<OptionalLong> clock) {
    // A child reaped during the pass would be missed or counted twice, so take another.
    for (int pass = 1; ; pass++) {
      List<Integer> pids = pids();
      long total = 0;
      for (int pid : pids) {
        total += ProcFiles.Stat.of("/proc/" + pid).map(ProcFiles.Stat::reapedNanos).orElse(0L);
      }
      boolean whole = true;
      for (int pid : pids) {
        OptionalLong own = clock.apply(pid);
        whole &= own.isPresent();
        total += own.orElse(0);
      }
      if (whole || pass == 3) {
        return total;
      }
    }
  }

  /** Proportional set size. Slow, and it holds up the process: not for use under load. */
  public long pssBytes() {
    return kilobytes("/smaps_rollup", "Pss:");
  }

  /** Resident memory that no file backs, from a counter that costs nothing to read. */
  public long privateBytes() {
    return kilobytes("/status", "RssAnon:");
  }

  private long kilobytes(String file, String key) {
    long total = 0;
    for (int pid : pids()) {
      total += ProcFiles.value("/proc/" + pid + file, key);
    }
    return total * 1024;
  }

  private boolean contains(int pid) {
    Boolean known = members.get(pid);
    if (known == null) {
      int parent = ProcFiles.Stat.of("/proc/" + pid).map(ProcFiles.Stat::parent).orElse(0);
      known = parent == SELF ? adopts : parent > 0 && contains(parent);
      members.put(pid, known);
    }
    return known;
  }
}

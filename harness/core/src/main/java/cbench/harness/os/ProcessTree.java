package cbench.harness.os;

import cbench.harness.os.ProcFiles.Stat;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A process and its descendants. One that has been seen stays a member if its parent dies. */
public final class ProcessTree {
  private static final long SELF = ProcessHandle.current().pid();

  private final Map<Integer, Boolean> members = new HashMap<>();
  private final Set<ProcessHandle> living = new HashSet<>();
  private final ProcessHandle root;
  private boolean adopts;

  /**
   * Follows {@code root}, which started after all {@code strangers}. If {@code adopts} is true, any
   * other child of this process is taken for a daemon that a member left behind.
   */
  public ProcessTree(ProcessHandle root, List<Integer> strangers, boolean adopts) {
    this.root = root;
    this.adopts = adopts;
    strangers.forEach(pid -> members.put(pid, false));
    members.put((int) root.pid(), true);
  }

  /** Ends the adoption of daemons. Call it before this process starts another child. */
  public synchronized void stopAdopting() {
    pids();
    adopts = false;
  }

  /** Returns the members that have not ended, including all that earlier calls returned. */
  public synchronized List<ProcessHandle> living() {
    rootAndDescendants().forEach(living::add);
    pids().forEach(pid -> ProcessHandle.of(pid).ifPresent(living::add));
    living.removeIf(
        member -> !member.isAlive() || stat(member.pid()).filter(Stat::ended).isPresent());
    return List.copyOf(living);
  }

  /** Kills every member, also those that are forked meanwhile, and reaps the adopted ones. */
  public void kill() {
    for (int pass = 0; pass < 500 && !living().isEmpty(); pass++) {
      living().forEach(ProcessHandle::destroyForcibly);
      LockSupport.parkNanos(10_000_000);
    }
    pids().stream().filter(pid -> pid != root.pid()).forEach(Linux::reap);
  }

  /** Returns the members. It looks only at new processes, and so is cheap enough under load. */
  public synchronized List<Integer> pids() {
    if (!ProcFiles.LINUX) {
      return rootAndDescendants().map(process -> (int) process.pid()).toList();
    }
    List<Integer> all = ProcFiles.numbers("/proc");
    members.keySet().retainAll(new HashSet<>(all));
    return all.stream().filter(this::contains).toList();
  }

  /** Returns the CPU time of all members, with that of their exited threads and children. */
  public long cpuNanos() {
    return cpuNanos(MacOs.HERE ? MacOs::cpuNanos : Linux::cpuNanos);
  }

  /** Like {@link #cpuNanos()}, but sampled on the kernel's tick as in /proc/stat. */
  public long sampledCpuNanos() {
    return cpuNanos(Linux::sampledCpuNanos);
  }

  private long cpuNanos(IntFunction<OptionalLong> clock) {
    // A child reaped during the pass would be missed or counted twice, so take another.
    for (int pass = 1; ; pass++) {
      List<Integer> pids = pids();
      long total = 0;
      for (int pid : pids) {
        total += stat(pid).map(Stat::reapedNanos).orElse(0L);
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

  /** Returns the proportional set size. This pauses the members, so never call it under load. */
  public long pssBytes() {
    return bytes("/smaps_rollup", "Pss:");
  }

  /** Returns the resident memory that no file backs. This is cheap enough under load. */
  public long privateBytes() {
    return bytes("/status", "RssAnon:");
  }

  private long bytes(String file, String key) {
    return 1024
        * pids().stream().mapToLong(pid -> ProcFiles.value("/proc/" + pid + file, key)).sum();
  }

  private Stream<ProcessHandle> rootAndDescendants() {
    return root.isAlive() ? Stream.concat(Stream.of(root), root.descendants()) : Stream.empty();
  }

  private static Optional<Stat> stat(long pid) {
    return Stat.of("/proc/" + pid);
  }

  private boolean contains(int pid) {
    Boolean known = members.get(pid);
    if (known == null) {
      int parent = stat(pid).map(Stat::parent).orElse(0);
      known = parent == SELF ? adopts : parent > 0 && contains(parent);
      members.put(pid, known);
    }
    return known;
  }
}

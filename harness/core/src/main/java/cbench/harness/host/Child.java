package cbench.harness.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A supervised process tree, with a scratch folder that holds its output until it is stopped. */
final class Child {
  private static final int LOG_BYTES = 256 * 1024;

  private final Path scratch;
  private final Path log;
  private final Process process;
  private final Tree tree;
  private final List<Integer> cpus;

  Child(List<String> command, Map<String, String> environment, List<Integer> cpus) {
    this.cpus = cpus;
    List<Integer> own = cpus.isEmpty() ? cpus : Linux.affinity();
    try {
      scratch = Files.createTempDirectory("cbench-");
      log = scratch.resolve("output.log");
      var builder =
          Installation.child(command)
              .directory(scratch.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      builder.environment().putAll(environment);
      // A child inherits the CPUs of the thread that starts it, as do the threads that reap it.
      if (!cpus.isEmpty() && !Linux.pinThread(cpus)) {
        throw new CannotMeasure("could not pin a process to CPUs " + cpus);
      }
      process = builder.start();
    } catch (IOException e) {
      throw new CannotMeasure("could not start " + command.getFirst() + ": " + e.getMessage(), e);
    } finally {
      if (!own.isEmpty()) {
        Linux.pinProcess(own);
      }
    }
    tree = new Tree((int) process.pid());
  }

  Tree tree() {
    return tree;
  }

  List<Integer> cpus() {
    return cpus;
  }

  boolean running() {
    return process.isAlive();
  }

  /** Whether the process has ended, or does within {@code bound}. */
  boolean ends(Duration bound) {
    try {
      return process.waitFor(bound);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Asks the process to end, then kills whatever is left of its tree. */
  Host.Ending stop() {
    Integer exitCode = running() ? null : process.exitValue();
    var members = new HashSet<>(process.descendants().toList());
    tree.pids().forEach(pid -> ProcessHandle.of(pid).ifPresent(members::add));
    process.destroy();
    ends(Duration.ofSeconds(3));
    members.addAll(process.descendants().toList());
    process.destroyForcibly();
    members.forEach(ProcessHandle::destroyForcibly);
    ends(Duration.ofSeconds(5));
    try (var file = new RandomAccessFile(log.toFile(), "r");
        Stream<Path> files = Files.walk(scratch)) {
      var tail = new byte[(int) Math.min(LOG_BYTES, file.length())];
      file.seek(file.length() - tail.length);
      file.readFully(tail);
      files.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
      return new Host.Ending(exitCode, new String(tail, UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

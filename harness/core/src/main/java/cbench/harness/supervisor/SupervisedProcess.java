package cbench.harness.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import cbench.harness.os.Linux;
import cbench.harness.os.ProcFiles;
import cbench.harness.os.ProcessTree;
import cbench.harness.os.TempFolder;
import cbench.results.store.OutputFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A supervised process tree, with a scratch folder that holds its output until it is stopped. */
final class SupervisedProcess {
  private static final int LOG_BYTES = 256 * 1024;

  private final Path scratch;
  private final Path log;
  private final Process process;
  private final ProcessTree tree;
  private final Host.Program program;

  /** Starts the program. If {@code adopts} is true, processes orphaned from now on are its own. */
  SupervisedProcess(Host.Program program, int port, boolean adopts) {
    this.program = program;
    List<Integer> cpus = program.cpus();
    List<Integer> own = cpus.isEmpty() ? cpus : Linux.affinity();
    List<Integer> strangers = ProcFiles.numbers("/proc");
    ProgramCommand invocation = ProgramCommand.of(program, port);
    try {
      scratch = Files.createTempDirectory("cbench-");
      log = scratch.resolve("output.log");
      for (Map.Entry<String, String> file : program.script().files().entrySet()) {
        Path path = scratch.resolve(file.getKey());
        OutputFile.write(path, () -> Files.writeString(path, file.getValue()));
      }
      var builder =
          Installation.child(invocation.command())
              .directory(folder().toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      builder.environment().putAll(invocation.environment());
      // A child inherits the CPUs of the thread that starts it, as do the threads that reap it.
      if (!cpus.isEmpty() && !Linux.pinThread(cpus)) {
        throw new CannotMeasure("could not pin a process to CPUs " + cpus);
      }
      process = start(builder);
    } catch (IOException e) {
      throw new CannotMeasure(
          "could not start " + program.script().command().getFirst() + ": " + e.getMessage(), e);
    } finally {
      Linux.pinProcess(own);
    }
    tree = new ProcessTree(process.toHandle(), strangers, adopts);
  }

  private Path folder() throws IOException {
    if (program.folder() == null || !program.linked()) {
      return program.folder() == null ? scratch : Path.of(program.folder());
    }
    Path links = Files.createDirectory(scratch.resolve("folder"));
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of(program.folder()))) {
      for (Path entry : entries) {
        Files.createSymbolicLink(links.resolve(entry.getFileName()), entry);
      }
    }
    return links;
  }

  private Process start(ProcessBuilder builder) throws IOException {
    try {
      return builder.start();
    } catch (IOException e) {
      TempFolder.remove(scratch);
      throw e;
    }
  }

  ProcessTree tree() {
    return tree;
  }

  Path scratch() {
    return scratch;
  }

  Host.Program program() {
    return program;
  }

  /** Returns true also if a script has succeeded and left its server running in the background. */
  boolean running() {
    return process.isAlive() || (process.exitValue() == 0 && !tree.living().isEmpty());
  }

  /** Waits up to {@code bound} for the first process to end, and returns whether it did. */
  boolean ends(Duration bound) {
    try {
      return process.waitFor(bound);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Closes stdin, and returns the exit code, or null if it has none within {@code bound}. */
  @Nullable Integer finish(Duration bound) {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ends(bound) ? process.exitValue() : null;
  }

  /** Asks the process to end, then kills whatever is left of its tree. */
  Host.Ending stop() {
    Integer exitCode = running() ? null : process.exitValue();
    // Without /proc, only members that were seen before their parent ended can be found afterwards.
    var _ = tree.living();
    process.destroy();
    ends(Duration.ofSeconds(3));
    tree.kill();
    ends(Duration.ofSeconds(5));
    try (var file = new RandomAccessFile(log.toFile(), "r")) {
      var tail = new byte[(int) Math.min(LOG_BYTES, file.length())];
      file.seek(file.length() - tail.length);
      file.readFully(tail);
      TempFolder.remove(scratch);
      return new Host.Ending(exitCode, new String(tail, UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package cbench.harness.cli;

import cbench.harness.Installation;
import cbench.harness.ThisMachine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Starts cbench from its jars for the tests. In the {@code Concurrent} ones, its JVMs share an
 * archive of the classes that a small run loads, which saves a fifth of their CPU time.
 */
final class PackagedCbench {
  private static final String JARS = Installation.classpath("harness/core");
  private static final String QUICK_FLAGS = System.getProperty("cbench.flags");
  private static final List<String> ARCHIVE =
      QUICK_FLAGS == null ? List.of() : forEveryJvm("-XX:SharedArchiveFile=" + archive());

  private PackagedCbench() {}

  /** Returns the command that starts cbench with these further JVM flags. */
  static List<String> command(List<String> flags) {
    return java(Stream.concat(flags.stream(), ARCHIVE.stream()).toList());
  }

  private static List<String> java(List<String> flags) {
    var all = new ArrayList<>(flags);
    all.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Xms48m",
            "-Djava.awt.headless=true",
            "-Dcbench.home=" + System.getProperty("cbench.home")));
    return Installation.command(JARS, Main.class.getName(), all);
  }

  private static List<String> forEveryJvm(String flag) {
    return List.of(flag, "-Dcbench.flags=" + QUICK_FLAGS + " " + flag);
  }

  private static Path archive() {
    try {
      Path folder = Files.createTempDirectory(ThisMachine.file("harness/core/target"), "classes-");
      Files.writeString(
          folder.resolve("small.yaml"),
          "{rounds: 1, %s, contenders: reactor, requests: {steps: [cpu: 1ms, wait: 1ms]}, load: {rate: 100, duration: 100ms, warmup: 0s}}"
              .formatted(Cli.SHARED_CORES));
      var flags =
          new ArrayList<>(forEveryJvm("-XX:DumpLoadedClassList=" + folder.resolve("%p.classes")));
      flags.add("-Djava.io.tmpdir=" + folder);
      var training = new ArrayList<>(java(flags));
      training.addAll(List.of("run", "small.yaml"));
      run(folder, training);

      var classes = new TreeSet<String>();
      try (DirectoryStream<Path> lists = Files.newDirectoryStream(folder, "*.classes")) {
        for (Path list : lists) {
          // Each JVM numbers its classes afresh.
          Files.readAllLines(list).forEach(line -> classes.add(line.replaceFirst(" id: .*", "")));
        }
      }
      Files.write(folder.resolve("all"), classes);
      run(
          folder,
          java(
              List.of(
                  "-Xshare:dump", "-XX:SharedClassListFile=all", "-XX:SharedArchiveFile=all.jsa")));
      return folder.resolve("all.jsa");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A failure is left for the tests to find, since a JVM also starts without its archive. */
  private static void run(Path folder, List<String> command) throws IOException {
    new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
        .start()
        .onExit()
        .join();
  }
}

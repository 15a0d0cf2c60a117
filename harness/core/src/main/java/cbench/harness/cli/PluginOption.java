package cbench.harness.cli;

import cbench.harness.source.Plugins;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

final class PluginOption {
  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Adds a jar of models, or of classes for call steps.")
  private List<Path> jars = new ArrayList<>();

  Plugins load() throws IOException {
    return new Plugins(jars);
  }

  /** Returns this option as a report gives it, without folders. */
  List<String> words() {
    return jars.stream()
        .flatMap(jar -> Stream.of("--plugin", String.valueOf(jar.getFileName())))
        .toList();
  }
}

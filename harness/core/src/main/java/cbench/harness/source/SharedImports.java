package cbench.harness.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.Installation;
import cbench.scenarios.Contender;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the ways in which a baseline would import the working tree's code, so that both sides would
 * run the same.
 */
final class SharedImports {
  private static final String PRINT_SITES =
      "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep='\\n')";

  /** Interpreters look for code in the folders that these name. */
  private static final List<String> SEARCH_PATHS =
      List.of("PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB", "CLASSPATH");

  private SharedImports() {}

  /**
   * Describes the first such way, if there is one.
   *
   * @param folder in which the baseline runs, inside {@code worktree}
   */
  static Optional<String> find(
      Contender.Command command, Path folder, Path repository, Path worktree) throws IOException {
    var environment = new HashMap<>(System.getenv());
    environment.putAll(command.env());
    for (String name : SEARCH_PATHS) {
      if (names(environment.getOrDefault(name, ""), repository)) {
        return Optional.of(
            name + " names the working tree; make it relative to the scenario's folder");
      }
    }
    for (Path site : sitePackages(command, folder, environment.getOrDefault("PATH", ""))) {
      try (DirectoryStream<Path> files =
          Files.newDirectoryStream(site, "{*.pth,*.egg-link,__editable__*.py}")) {
        for (Path file : files) {
          String text = Files.readString(file, ISO_8859_1);
          // A build that installs into a shared environment leaves both sides with the last one's
          // code.
          if (names(text, repository) || (names(text, worktree) && !site.startsWith(worktree))) {
            return Optional.of(
                file
                    + " is an editable install; give each side its own environment, as with build: [sh, -c, 'python3 -m venv .venv && .venv/bin/pip install -e .'] and a command in .venv/bin");
          }
        }
      }
    }
    return Optional.empty();
  }

  private static boolean names(String text, Path folder) {
    String bytes = new String(folder.toString().getBytes(UTF_8), ISO_8859_1);
    return Stream.of(folder.toString(), bytes)
        .anyMatch(
            path -> Pattern.compile(Pattern.quote(path) + "(?![\\w.-])").matcher(text).find());
  }

  /** Asks the Python beside each program of the command that is one, or is a script for one. */
  private static Set<Path> sitePackages(Contender.Command command, Path folder, String path)
      throws IOException {
    var sites = new LinkedHashSet<Path>();
    for (String name : Artifacts.names(command.command().stream())) {
      Path program =
          name.contains("/")
              ? folder.resolve(name)
              : Installation.program(name, path).orElse(folder.resolve(name));
      if (Files.isRegularFile(program) && Files.isExecutable(program) && runsPython(program)) {
        Path beside = program.resolveSibling("python3");
        Optional<Path> python =
            Files.isExecutable(beside)
                ? Optional.of(beside)
                : Installation.program("python3", path);
        if (python.isPresent()) {
          Process asked =
              new ProcessBuilder(python.get().toString(), "-c", PRINT_SITES)
                  .directory(folder.toFile())
                  .redirectError(ProcessBuilder.Redirect.DISCARD)
                  .start();
          try (BufferedReader out = asked.inputReader(UTF_8)) {
            out.lines().map(Path::of).filter(Files::isDirectory).forEach(sites::add);
          }
        }
      }
    }
    return sites;
  }

  private static boolean runsPython(Path program) throws IOException {
    try (InputStream in = Files.newInputStream(program)) {
      String start = new String(in.readNBytes(512), ISO_8859_1);
      return String.valueOf(program.getFileName()).startsWith("python")
          || (start.startsWith("#!") && (start.contains("python") || start.contains("pyenv")));
    }
  }
}

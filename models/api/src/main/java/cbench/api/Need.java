package cbench.api;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * An installed program that a server or a service runs.
 *
 * @param variable the environment variable in which the command finds the program's path
 * @param names the program's name, then other places to look: {@code php-fpm[0-9]*} or {@code
 *     /usr/lib/postgresql/[0-9]*}{@code /bin/initdb}
 * @param install how to get it
 */
public record Need(String variable, List<String> names, String install) {
  /** Daemons live here, which is not on an ordinary user's PATH. */
  private static final List<String> SYSTEM_FOLDERS = List.of("/usr/local/sbin", "/usr/sbin");

  /** Returns the first name that is installed. Of several versions, the last by name wins. */
  public Optional<Path> find() {
    return names.stream()
        .flatMap(Need::candidates)
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private static Stream<Path> candidates(String name) {
    if (name.startsWith("/")) {
      return matches(Path.of("/"), Path.of(name.substring(1)));
    }
    String[] path = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, 0);
    return Stream.concat(Stream.of(path), SYSTEM_FOLDERS.stream())
        .flatMap(folder -> matches(Path.of(folder).toAbsolutePath(), Path.of(name)));
  }

  private static Stream<Path> matches(Path folder, Path globs) {
    var found = new TreeSet<Path>(Comparator.reverseOrder());
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(folder, globs.getName(0).toString())) {
      files.forEach(found::add);
    } catch (IOException _) {
      return Stream.empty();
    }
    int depth = globs.getNameCount();
    return depth == 1
        ? found.stream()
        : found.stream().flatMap(inner -> matches(inner, globs.subpath(1, depth)));
  }
}

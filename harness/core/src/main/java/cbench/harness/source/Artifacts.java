package cbench.harness.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.Installation;
import cbench.harness.plan.PlannedContender;
import cbench.scenarios.Contender;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipFile;

/** Finds the files that a contender runs, as far as its command names them. */
final class Artifacts {
  private static final Pattern SEPARATOR = Pattern.compile("[=:,;&|()<>'\"@]");
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private Artifacts() {}

  /** Returns their real paths. */
  static List<Path> of(PlannedContender planned) throws IOException {
    if (planned.contender() instanceof Contender.Command command) {
      return existing(names(command.command().stream()), planned.origin().folder());
    }
    Path checkout = planned.origin().checkout();
    Path jars =
        Installation.built(
            checkout == null ? Installation.checkout().orElseThrow() : checkout,
            planned.setup().launch().module());
    return Files.exists(jars) ? List.of(jars.toRealPath()) : List.of();
  }

  /** A folder counts only if it lies inside {@code folder}. */
  private static List<Path> existing(List<String> names, Path folder) throws IOException {
    var files = new LinkedHashSet<Path>();
    for (String name : names) {
      Path file = folder.resolve(name);
      if (Files.isRegularFile(file)
          || (Files.isDirectory(file) && file.normalize().startsWith(folder))) {
        files.add(file.toRealPath());
      }
    }
    return List.copyOf(files);
  }

  /** Returns what may be names of files. One word may hold several, as a classpath does. */
  static List<String> names(Stream<String> words) {
    return words
        .flatMap(word -> Stream.concat(Stream.of(word), BLANKS.splitAsStream(word)))
        .flatMap(word -> Stream.concat(Stream.of(word), SEPARATOR.splitAsStream(word)))
        .map(word -> word.replaceFirst("/\\*$", ""))
        .filter(word -> !word.matches("/*|\\.|/dev/.*"))
        .distinct()
        .toList();
  }

  /** Returns a checksum of the contents. The dates inside a jar don't count. */
  static long digest(Path file) throws IOException {
    var sum = new CRC32();
    try (Stream<Path> all = Files.walk(file)) {
      for (Path each : all.filter(Files::isRegularFile).sorted().toList()) {
        sum.update(file.relativize(each).toString().getBytes(UTF_8));
        if (each.toString().matches(".*\\.[jw]ar")) {
          try (var zip = new ZipFile(each.toFile())) {
            zip.stream()
                .map(member -> member.getName() + member.getCrc())
                .sorted()
                .forEach(member -> sum.update(member.getBytes(UTF_8)));
          }
        } else {
          try (var in = new CheckedInputStream(Files.newInputStream(each), sum)) {
            in.transferTo(OutputStream.nullOutputStream());
          }
        }
      }
    }
    return sum.getValue();
  }
}

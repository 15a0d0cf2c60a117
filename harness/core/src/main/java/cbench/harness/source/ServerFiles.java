package cbench.harness.source;

import cbench.harness.Installation;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.results.store.ResultsFile;
import cbench.scenarios.Contender;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that a plan's servers may be made of, with digests that show a change. What a program
 * imports can't be known, so the files around those that it names count too.
 */
public final class ServerFiles {
  /** Only this many of the nearest files are read, as a scenario may lie in a home folder. */
  private static final int MOST_FILES = 10_000;

  /** A larger file that is not code is judged by its size and date. */
  private static final long MOST_READ_BYTES = 1_000_000;

  private static final Pattern IGNORED =
      Pattern.compile(
          "\\.(?!env).*|__pycache__|.*~|.*\\.(log|out|err|pid|lock|tmp|md|db|sqlite3?)(-\\w+|\\.\\d+)?");
  private static final Pattern CODE =
      Pattern.compile(".*\\.([cm]?[jt]s|py|rb|php|pl|lua|sh|java|class|[jw]ar|so|dll|wasm)");

  private ServerFiles() {}

  /** Returns the digest of each of the user's files, by its absolute path. */
  public static Map<String, String> own(Plan plan) {
    var named = new LinkedHashSet<Path>();
    var folders = new LinkedHashSet<Path>();
    for (PlannedContender planned : plan.contenders()) {
      Path folder = planned.origin().folder();

      planned.dependencies().data().forEach(data -> named.add(Path.of(data.file())));
      Stream<String> words = planned.contender().jvm().stream();
      if (planned.contender() instanceof Contender.Command outside) {
        folders.add(folder);
        Installation.program(outside.command().getFirst()).ifPresent(named::add);
        words = Stream.concat(words, outside.texts());
      }
      for (String name : Artifacts.names(words)) {
        Path file = folder.resolve(name).normalize();
        if (Files.isRegularFile(file)) {
          named.add(file);
          if (isScript(file)) {
            folders.add(file.resolveSibling(""));
          }
        } else if (Files.isDirectory(file) && !name.startsWith("/")) {
          folders.add(file);
        }
      }
    }
    named.addAll(nearest(folders));
    var digests = new TreeMap<String, String>();
    named.stream()
        .filter(file -> !isIgnored(file) || Files.isExecutable(file))
        .forEach(file -> digests.put(file.toAbsolutePath().toString(), digest(file)));
    return digests;
  }

  /** Returns the digest of each plug-in and of cbench's own jars, by the file's name. */
  public static Map<String, String> jars(Plan plan) {
    var digests = new TreeMap<String, String>();
    Stream<String> models =
        plan.contenders().stream()
            .filter(planned -> planned.setup().isJvmModel())
            .map(planned -> Installation.classpath(planned.setup().launch().module()));
    Stream.concat(Stream.of(System.getProperty("java.class.path")), models)
        .distinct()
        .flatMap(Pattern.compile(File.pathSeparator)::splitAsStream)
        .map(Path::of)
        .flatMap(path -> path.endsWith("*") ? children(path.resolveSibling("")) : Stream.of(path))
        .filter(jar -> name(jar).startsWith("cbench-"))
        .forEach(jar -> digests.put(name(jar), digest(jar)));
    plan.contenders()
        .getFirst()
        .origin()
        .plugins()
        .forEach(jar -> digests.merge(name(jar), digest(jar), String::concat));
    return digests;
  }

  public static String digest(Path file) {
    try {
      return isCode(file) || Files.size(file) <= MOST_READ_BYTES
          ? Long.toHexString(Artifacts.digest(file.toRealPath()))
          : Files.size(file) + " bytes at " + Files.getLastModifiedTime(file);
    } catch (IOException _) {
      return "unreadable";
    }
  }

  /** Whether a change to this file is an edit, even while a server is running. */
  public static boolean isCode(Path file) {
    return isScript(file) || Files.isExecutable(file);
  }

  private static boolean isScript(Path file) {
    return CODE.matcher(name(file)).matches();
  }

  private static boolean isIgnored(Path file) {
    return IGNORED.matcher(name(file)).matches();
  }

  /** Goes breadth first, and not into the folders of runs or through links to folders. */
  private static Set<Path> nearest(Set<Path> roots) {
    var files = new LinkedHashSet<Path>();
    var folders = new ArrayDeque<>(roots);
    for (int seen = 0; !folders.isEmpty() && seen < MOST_FILES; ) {
      List<Path> children = children(folders.remove()).filter(child -> !isIgnored(child)).toList();
      seen += children.size();
      for (Path child : children) {
        if (Files.isRegularFile(child)) {
          files.add(child);
        } else if (!Files.isSymbolicLink(child) && !Files.exists(child.resolve(ResultsFile.FILE))) {
          folders.add(child);
        }
      }
    }
    return files;
  }

  /** Returns nothing if this is not a folder, or can't be read. */
  private static Stream<Path> children(Path folder) {
    return Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
        .sorted()
        .map(folder::resolve);
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}

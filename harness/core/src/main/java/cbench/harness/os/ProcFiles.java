package cbench.harness.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the kernel's files. A process may end at any moment, so a missing file is simply empty. */
public final class ProcFiles {
  public static final boolean LINUX = System.getProperty("os.name").equals("Linux");

  /** The unit of times in {@code stat} files, which the kernel's ABI fixes. */
  public static final long TICK_NANOS = 10_000_000;

  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private ProcFiles() {}

  public static String read(String path) {
    try (var in = new FileInputStream(path)) {
      return new String(in.readAllBytes(), ISO_8859_1).strip();
    } catch (IOException _) {
      return "";
    }
  }

  /** Returns the target of a symbolic link. */
  static String link(String path) {
    try {
      return Files.readSymbolicLink(Path.of(path)).toString();
    } catch (IOException _) {
      return "";
    }
  }

  public static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(BLANKS.split(text, 0));
  }

  /** Returns the numbered entries of a folder, such as the processes in /proc. */
  public static List<Integer> numbers(String folder) {
    String[] names = new File(folder).list();
    return Stream.of(names == null ? new String[0] : names)
        .filter(name -> Character.isDigit(name.charAt(0)))
        .map(Integer::valueOf)
        .toList();
  }

  /** Returns the paths of a folder's numbered entries, such as the threads under {@code task}. */
  public static List<String> numbered(String folder) {
    return numbers(folder).stream().map(number -> folder + "/" + number).toList();
  }

  /** Returns what the descriptors of these processes refer to, such as {@code socket:[4711]}. */
  public static Set<String> openFiles(List<Integer> pids) {
    return pids.stream()
        .flatMap(pid -> numbered("/proc/" + pid + "/fd").stream())
        .map(ProcFiles::link)
        .collect(Collectors.toSet());
  }

  /** Whether the thread with this folder is running, or waiting for a CPU. */
  public static boolean runnable(String folder) {
    return read(folder + "/stat").contains(") R ");
  }

  /** Returns the number after {@code key} in a file of "Key: value" lines, or 0. */
  public static long value(String path, String key) {
    return read(path)
        .lines()
        .filter(line -> line.startsWith(key))
        .mapToLong(line -> Long.parseLong(words(line).get(1)))
        .sum();
  }

  /**
   * The fields of a {@code stat} file that the probes use.
   *
   * @param reapedNanos CPU time of the children that were waited for
   * @param cpu where it last ran
   */
  public record Stat(boolean ended, int parent, long reapedNanos, int cpu) {
    public static Optional<Stat> of(String folder) {
      String text = read(folder + "/stat");
      // The name before these fields may itself hold blanks and brackets.
      List<String> fields = words(text.substring(text.lastIndexOf(')') + 1).strip());
      if (fields.isEmpty()) {
        return Optional.empty();
      }
      long reaped = Long.parseLong(fields.get(13)) + Long.parseLong(fields.get(14));
      return Optional.of(
          new Stat(
              fields.getFirst().equals("Z") && fields.get(17).equals("1"),
              Integer.parseInt(fields.get(1)),
              reaped * TICK_NANOS,
              Integer.parseInt(fields.get(36))));
    }
  }

  /** A thread's CPU time, and how often it was switched in. */
  public record SchedStat(long cpuNanos, long switches) {
    public static Optional<SchedStat> of(String folder) {
      List<String> fields = words(read(folder + "/schedstat"));
      return fields.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new SchedStat(Long.parseLong(fields.get(0)), Long.parseLong(fields.get(2))));
    }
  }
}

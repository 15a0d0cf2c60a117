package cbench.harness.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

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

  /** The target of a symbolic link. */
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

  /** The numbered entries of a folder: the processes of /proc, or the threads of one. */
  public static List<Integer> numbers(String folder) {
    String[] names = new File(folder).list();
    var numbers = new ArrayList<Integer>();
    for (String name : names == null ? new String[0] : names) {
      if (Character.isDigit(name.charAt(0))) {
        numbers.add(Integer.valueOf(name));
      }
    }
    return numbers;
  }

  /** The number after {@code key} in a file of "Key: value" lines, or 0. */
  static long value(String path, String key) {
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
  public record Schedule(long cpuNanos, long switches) {
    public static Optional<Schedule> of(String folder) {
      List<String> fields = words(read(folder + "/schedstat"));
      return fields.isEmpty()
          ? Optional.empty()
          : Optional.of(new Schedule(Long.parseLong(fields.get(0)), Long.parseLong(fields.get(2))));
    }
  }
}

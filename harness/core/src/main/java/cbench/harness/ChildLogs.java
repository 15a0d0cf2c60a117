package cbench.harness;

import static java.util.stream.Collectors.joining;

import cbench.reports.page.Printable;
import java.nio.file.Path;
import java.util.List;

/** Shows what child processes printed. That is private, as a program may print its settings. */
public final class ChildLogs {
  private static final int SHOWN_LINES = 20;

  private ChildLogs() {}

  public static List<String> lastLines(String log, int count) {
    List<String> lines = log.lines().toList();
    return lines.subList(Math.max(0, lines.size() - count), lines.size());
  }

  /**
   * Names the file that holds {@code log}, for stderr. The last lines follow only on a terminal,
   * since anyone may be able to read the output of a CI job.
   */
  public static String pointer(Path file, String log) {
    return "see "
        + file
        + lastLines(log, Boolean.getBoolean("cbench.terminal") ? SHOWN_LINES : 0).stream()
            .map(line -> "\n    " + Printable.line(line))
            .collect(joining());
  }
}

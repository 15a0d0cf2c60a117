package cbench.harness;

import java.util.List;

/** What child processes have printed. */
public final class Logs {
  private Logs() {}

  public static List<String> lastLines(String log, int count) {
    List<String> lines = log.lines().toList();
    return lines.subList(Math.max(0, lines.size() - count), lines.size());
  }
}

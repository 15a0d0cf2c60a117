package cbench.harness.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.CannotMeasure;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds out which processes listen on a port. */
public final class PortOwners {
  private static final String LISTENING = "0A";

  private PortOwners() {}

  /** Whether one of these processes holds a socket that listens on {@code port}. */
  public static boolean include(List<Integer> pids, int port) {
    return ProcFiles.LINUX ? byProc(pids, port) : byLsof(pids, port);
  }

  /** macOS has no /proc, but comes with lsof. */
  private static boolean byLsof(List<Integer> pids, int port) {
    var lsof = new ProcessBuilder("lsof", "-t", "-iTCP:" + port, "-sTCP:LISTEN");
    try (BufferedReader out = lsof.redirectError(Redirect.DISCARD).start().inputReader(UTF_8)) {
      return out.lines().map(Integer::valueOf).anyMatch(pids::contains);
    } catch (IOException e) {
      throw new CannotMeasure("could not run lsof to see who listens: " + e.getMessage(), e);
    }
  }

  private static boolean byProc(List<Integer> pids, int port) {
    Set<String> sockets =
        Stream.of("tcp", "tcp6")
            .flatMap(table -> ProcFiles.read("/proc/net/" + table).lines())
            .map(line -> ProcFiles.words(line.strip()))
            .filter(fields -> fields.get(1).endsWith(":%04X".formatted(port)))
            .filter(fields -> fields.get(3).equals(LISTENING))
            .map(fields -> "socket:[" + fields.get(9) + "]")
            .collect(Collectors.toSet());
    return !Collections.disjoint(sockets, ProcFiles.openFiles(pids));
  }
}

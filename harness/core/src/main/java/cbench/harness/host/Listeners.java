package cbench.harness.host;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds out who listens on a port. */
final class Listeners {
  private static final String LISTENING = "0A";

  private Listeners() {}

  /** Whether one of these processes holds a socket that listens on {@code port}. */
  static boolean include(List<Integer> pids, int port) {
    Set<String> sockets =
        Stream.of("tcp", "tcp6")
            .flatMap(table -> Proc.read("/proc/net/" + table).lines())
            .map(line -> Proc.words(line.strip()))
            .filter(
                fields ->
                    fields.get(1).endsWith(":%04X".formatted(port))
                        && fields.get(3).equals(LISTENING))
            .map(fields -> "socket:[" + fields.get(9) + "]")
            .collect(Collectors.toSet());
    return pids.stream()
        .map(pid -> "/proc/" + pid + "/fd")
        .anyMatch(
            folder ->
                Proc.numbers(folder).stream()
                    .anyMatch(fd -> sockets.contains(Proc.link(folder + "/" + fd))));
  }
}

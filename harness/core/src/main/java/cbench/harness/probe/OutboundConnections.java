package cbench.harness.probe;

import static java.util.stream.Collectors.toSet;

import cbench.harness.os.ProcFiles;
import cbench.harness.os.ProcessTree;
import cbench.harness.os.TcpSocket;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The TCP connections that a server holds to other programs, such as its database, at one moment.
 *
 * @param writes what each has sent so far, by its socket's name
 * @param opened how many connections the whole network namespace has opened so far
 */
record OutboundConnections(Map<String, Long> writes, long opened) {
  /** Returns nothing if the kernel won't describe its sockets. */
  static Optional<OutboundConnections> of(ProcessTree tree) {
    long opened = TcpSocket.opened();
    Set<String> files = ProcFiles.openFiles(tree.pids());
    return TcpSocket.all()
        .map(
            all -> {
              List<TcpSocket> own =
                  all.stream().filter(socket -> files.contains(socket.name())).toList();
              Set<Integer> ports =
                  own.stream()
                      .filter(TcpSocket::listening)
                      .map(TcpSocket::localPort)
                      .collect(toSet());
              // Its clients' connections don't count, nor do those among its own processes.
              return new OutboundConnections(
                  own.stream()
                      .filter(
                          socket ->
                              !ports.contains(socket.localPort())
                                  && !ports.contains(socket.remotePort()))
                      .collect(Collectors.toMap(TcpSocket::name, TcpSocket::writes, Math::max)),
                  opened);
            });
  }

  /** Returns null if a connection has closed since, as its count is lost with it. */
  Usage.@Nullable Calls since(OutboundConnections earlier) {
    if (!writes.keySet().containsAll(earlier.writes.keySet())) {
      return null;
    }
    return new Usage.Calls(
        total() - earlier.total(),
        opened - earlier.opened - (writes.size() - earlier.writes.size()));
  }

  private long total() {
    return writes.values().stream().mapToLong(count -> count).sum();
  }
}

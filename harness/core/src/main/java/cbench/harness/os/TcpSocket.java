package cbench.harness.os;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One TCP socket of this network namespace, as Linux's socket diagnostics describe it. They need no
 * privilege.
 *
 * @param name as a process's descriptor refers to it, such as {@code socket:[4711]}
 * @param writes the segments with data that it has sent, which is one for each small write
 */
public record TcpSocket(
    String name, boolean listening, int localPort, int remotePort, long writes) {
  private static final int AF_INET = 2;
  private static final int AF_INET6 = 10;
  private static final int AF_NETLINK = 16;
  private static final int SOCK_DGRAM = 2;
  private static final int NETLINK_SOCK_DIAG = 4;
  private static final short SOCK_DIAG_BY_FAMILY = 20;
  private static final short REQUEST_A_DUMP = 0x301;
  private static final int IPPROTO_TCP = 6;
  private static final int INET_DIAG_INFO = 2;
  private static final int TIME_WAIT = 6;
  private static final int LISTEN = 10;

  /** The sizes of {@code nlmsghdr}, {@code inet_diag_req_v2} and {@code inet_diag_msg}. */
  private static final int HEADER = 16;

  private static final int REQUEST = 56;
  private static final int MESSAGE = 72;

  /** The offset of {@code tcpi_data_segs_out} in {@code tcp_info}. */
  private static final int DATA_SEGMENTS_OUT = 156;

  /** Returns every socket that a process may hold, or nothing if the kernel won't say. */
  public static Optional<List<TcpSocket>> all() {
    int netlink =
        ProcFiles.LINUX
            ? Libc.result("socket", List.of(), AF_NETLINK, SOCK_DGRAM, NETLINK_SOCK_DIAG)
            : -1;
    if (netlink < 0) {
      return Optional.empty();
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment buffer = arena.allocate(1 << 16, Long.BYTES);
      var sockets = new ArrayList<TcpSocket>();
      return dump(netlink, AF_INET, buffer, sockets) && dump(netlink, AF_INET6, buffer, sockets)
          ? Optional.of(sockets)
          : Optional.empty();
    } finally {
      Libc.call("close", netlink);
    }
  }

  /** Returns how many connections all processes of this network namespace have ever opened. */
  public static long opened() {
    List<List<String>> table =
        ProcFiles.read("/proc/net/snmp")
            .lines()
            .filter(line -> line.startsWith("Tcp:"))
            .map(ProcFiles::words)
            .toList();
    return table.isEmpty()
        ? 0
        : Long.parseLong(table.getLast().get(table.getFirst().indexOf("ActiveOpens")));
  }

  private static boolean dump(int netlink, int family, MemorySegment buffer, List<TcpSocket> into) {
    ByteBuffer bytes = buffer.fill((byte) 0).asByteBuffer().order(ByteOrder.nativeOrder());
    bytes
        .putInt(HEADER + REQUEST)
        .putShort(SOCK_DIAG_BY_FAMILY)
        .putShort(REQUEST_A_DUMP)
        .putLong(0);
    bytes
        .put((byte) family)
        .put((byte) IPPROTO_TCP)
        .put((byte) (1 << (INET_DIAG_INFO - 1)))
        .put((byte) 0)
        .putInt(~(1 << TIME_WAIT));
    if (Libc.result("write", List.of(), netlink, buffer, (long) HEADER + REQUEST) < 0) {
      return false;
    }
    for (int size;
        (size = Libc.result("read", List.of(), netlink, buffer, buffer.byteSize())) > 0; ) {
      for (int at = 0; at < size; at += aligned(bytes.getInt(at))) {
        if (bytes.getShort(at + 4) != SOCK_DIAG_BY_FAMILY) {
          // The last message holds 0, or an error's number.
          return bytes.getInt(at + HEADER) == 0;
        }
        into.add(parse(bytes.slice(at + HEADER, bytes.getInt(at) - HEADER).order(bytes.order())));
      }
    }
    return false;
  }

  private static TcpSocket parse(ByteBuffer message) {
    long writes = 0;
    for (int at = MESSAGE; at < message.limit(); at += aligned(message.getShort(at))) {
      if (message.getShort(at + 2) == INET_DIAG_INFO
          && message.getShort(at) >= 4 + DATA_SEGMENTS_OUT + Integer.BYTES) {
        writes = Integer.toUnsignedLong(message.getInt(at + 4 + DATA_SEGMENTS_OUT));
      }
    }
    ByteBuffer ports = message.duplicate().order(ByteOrder.BIG_ENDIAN);
    return new TcpSocket(
        "socket:[" + Integer.toUnsignedString(message.getInt(MESSAGE - 4)) + "]",
        message.get(1) == LISTEN,
        ports.getChar(4),
        ports.getChar(6),
        writes);
  }

  private static int aligned(int length) {
    return (length + 3) & ~3;
  }
}

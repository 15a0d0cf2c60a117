package cbench.harness.remote;

import cbench.harness.BadUsage;
import cbench.harness.CannotMeasure;
import cbench.harness.channel.RoleProcess;
import cbench.harness.supervisor.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A host, with the facts that its supervisor has reported.
 *
 * @param name as the user gave it; empty for this machine
 * @param address where other hosts reach it; null for this machine, where it depends on the peer
 */
public record SurveyedHost(String name, Host.Facts facts, @Nullable String address) {
  /** A connected datagram socket sends nothing, whatever the port. */
  private static final int ANY_PORT = 9;

  static SurveyedHost here() {
    return new SurveyedHost("", Host.Facts.here(), null);
  }

  /** Surveys the host that the user gave as {@code HOST} or {@code HOST=ADDRESS}. */
  static SurveyedHost of(String given, Relay relay) throws IOException {
    List<String> parts = List.of(given.strip().split("=", 2));
    String name = parts.getFirst();
    if (!name.matches("\\w[\\w.@:/\\[\\]%-]*")) {
      throw new BadUsage(
          "'%s' is no host; give one as ssh takes it, or as slurm:NODE".formatted(given));
    }
    Host.Facts facts;
    try (RoleProcess process = relay.start(name, List.of("supervisor"))) {
      facts = process.role(Host.class).facts().ofThisVersion(name);
    } catch (CannotMeasure e) {
      throw new CannotMeasure(
          e.getMessage()
              + "\nIt must let you in without a prompt, and have cbench at "
              + relay.launcher()
              + ", or where --remote-cbench says.",
          e);
    }

    String address =
        parts.size() == 2
            ? parts.getLast()
            : name.startsWith(Relay.SLURM) ? Relay.nodeAddress(name) : facts.reachedAt();
    return new SurveyedHost(name, facts, ipv4(name, Objects.requireNonNullElse(address, name)));
  }

  public boolean local() {
    return name.isEmpty();
  }

  boolean sharesCpusWith(SurveyedHost other) {
    return equals(other)
        || (!facts.kernel().isEmpty() && facts.kernel().equals(other.facts.kernel()));
  }

  /** Returns the address on which a role on this host must listen for {@code peer}. */
  String addressFor(SurveyedHost peer) {
    if (equals(peer)) {
      return Host.LOOPBACK;
    }
    if (address != null) {
      return address;
    }
    try (var socket = new DatagramSocket()) {
      socket.connect(new InetSocketAddress(peer.addressFor(this), ANY_PORT));
      return socket.getLocalAddress().getHostAddress();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Says how the host is reached, without naming it. */
  String route() {
    return local() ? "where cbench ran" : name.startsWith(Relay.SLURM) ? "over srun" : "over ssh";
  }

  private static String ipv4(String name, String address) {
    try {
      return Stream.of(InetAddress.getAllByName(address))
          .filter(Inet4Address.class::isInstance)
          .findFirst()
          .orElseThrow(UnknownHostException::new)
          .getHostAddress();
    } catch (UnknownHostException _) {
      throw new BadUsage(
          "'%s' is no IPv4 address of %s; give one, as in %2$s=10.0.0.7".formatted(address, name));
    }
  }
}

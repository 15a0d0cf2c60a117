package cbench.runtime;

import cbench.api.Options;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the harness tells a server through its arguments and environment. */
public final class Startup {
  public static final String CALL_PREFIX = "CBENCH_CALL_";

  private Startup() {}

  /** Reads {@code MODEL CORES option=value ...}. */
  public static Options options(String[] args) {
    var values = new LinkedHashMap<String, String>();
    for (int i = 2; i < args.length; i++) {
      String[] pair = args[i].split("=", 2);
      values.put(pair[0], pair[1]);
    }
    return new Options(values, Integer.parseInt(args[1]));
  }

  public static InetSocketAddress listenAddress() {
    String host = System.getenv().getOrDefault("HOST", "127.0.0.1");
    return resolved("HOST", new InetSocketAddress(host, Integer.parseInt(variable("PORT"))));
  }

  /** Returns the size of each connection's send buffer, unless that is left to the kernel. */
  public static Optional<Integer> sendBuffer() {
    return Optional.ofNullable(System.getenv("SEND_BUFFER")).map(Integer::valueOf);
  }

  public static InetSocketAddress backend() {
    return resolved("BACKEND", address(variable("BACKEND")));
  }

  private static InetSocketAddress resolved(String variable, InetSocketAddress address) {
    if (address.isUnresolved()) {
      throw new IllegalStateException(
          variable + " names an unknown host: " + address.getHostString());
    }
    return address;
  }

  /** Returns {@code PREFIX0}, {@code PREFIX1} and so on, up to the first that is not set. */
  public static List<String> numbered(Map<String, String> environment, String prefix) {
    var values = new ArrayList<String>();
    while (true) {
      // The first use of + on strings would slow the start of every worker.
      String value = environment.get(prefix.concat(Integer.toString(values.size())));
      if (value == null) {
        return values;
      }
      values.add(value);
    }
  }

  /** Returns the classes of the {@code call} steps. */
  public static List<String> calls() {
    return numbered(System.getenv(), CALL_PREFIX);
  }

  /** Reads {@code host:port}. */
  public static InetSocketAddress address(String text) {
    int colon = text.lastIndexOf(':');
    return new InetSocketAddress(
        text.substring(0, colon), Integer.parseInt(text.substring(colon + 1)));
  }

  public static String variable(String name) {
    String value = System.getenv(name);
    if (value == null) {
      throw new IllegalStateException("the environment variable " + name + " is not set");
    }
    return value;
  }
}

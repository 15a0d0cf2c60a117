package cbench.runtime;

import cbench.api.Options;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;

/** What the harness tells a server through its arguments and environment. */
public final class Startup {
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
    return new InetSocketAddress(
        InetAddress.ofLiteral("127.0.0.1"), Integer.parseInt(variable("PORT")));
  }

  public static InetSocketAddress backend() {
    return address(variable("BACKEND"));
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

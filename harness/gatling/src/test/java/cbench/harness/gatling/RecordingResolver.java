package cbench.harness.gatling;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.net.spi.InetAddressResolver;
import java.net.spi.InetAddressResolverProvider;
import java.util.stream.Stream;

/** Stands in for DNS in every JVM on the tests' classpath: it reports a name, and resolves none. */
public final class RecordingResolver extends InetAddressResolverProvider {
  static final String MARK = "looked up: ";

  @Override
  public String name() {
    return "recording";
  }

  @Override
  public InetAddressResolver get(Configuration configuration) {
    return new InetAddressResolver() {
      @Override
      public Stream<InetAddress> lookupByName(String host, LookupPolicy policy)
          throws UnknownHostException {
        // Netty asks for this machine's own address.
        if (host.equals("localhost") || host.equals(configuration.lookupLocalHostName())) {
          return Stream.of(InetAddress.getLoopbackAddress());
        }
        System.err.println(MARK + host);
        throw new UnknownHostException(host);
      }

      @Override
      public String lookupByAddress(byte[] address) throws UnknownHostException {
        throw new UnknownHostException();
      }
    };
  }
}

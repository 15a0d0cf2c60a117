package cbench.harness.load;

import cbench.harness.BadUsage;
import io.netty.handler.ssl.OpenSsl;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.ReferenceCountUtil;
import java.nio.file.Path;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * How to open HTTPS connections. It holds the text of PEM files, since the generator may run on
 * another machine.
 *
 * @param insecure whether to accept any certificate
 * @param sni the name to send and to verify; null for the usual one
 * @param cacert the authorities to trust in place of the JDK's
 * @param cert the client's certificate, followed by any intermediate ones
 * @param key the private key of {@code cert}
 */
public record Tls(
    boolean insecure,
    @Nullable String sni,
    @Nullable String cacert,
    @Nullable String cert,
    @Nullable String key) {
  public static final Tls DEFAULT = new Tls(false, null, null, null, null);

  /** Reads and checks the files. Without {@code key}, the key must be in {@code cert}'s file. */
  public static Tls read(
      boolean insecure,
      @Nullable String sni,
      @Nullable Path cacert,
      @Nullable Path cert,
      @Nullable Path key) {
    if (sni != null && !sni.matches("[\\w.-]+|\\[.+]")) {
      throw new BadUsage("sni takes a host name without a port, such as shop.example.com");
    }
    if (cert == null && key != null) {
      throw new BadUsage("key needs cert, the client certificate that it belongs to");
    }
    String certText = cert == null ? null : Pem.read("cert", cert);
    var tls =
        new Tls(
            insecure,
            sni,
            cacert == null ? null : Pem.read("cacert", cacert),
            certText,
            key == null ? certText : Pem.read("key", key));
    ReferenceCountUtil.release(tls.context(""));
    return tls;
  }

  /**
   * Makes the context for connections to a server of this name or address. It and its engines must
   * be released: engines with finalizers would fill the old generation.
   */
  public SslContext context(String serverName) {
    SslContextBuilder builder =
        SslContextBuilder.forClient()
            .sslProvider(OpenSsl.isAvailable() ? SslProvider.OPENSSL_REFCNT : SslProvider.JDK);
    // Left alone, the JDK names a server only if its name has a dot.
    if (serverName.matches("(?i)[a-z]([a-z0-9-]{0,61}[a-z0-9])?")) {
      builder.serverName(new SNIHostName(serverName));
    }
    if (cacert != null) {
      builder.trustManager(Pem.certificates("cacert", cacert));
    }
    if (insecure) {
      builder
          .trustManager(InsecureTrustManagerFactory.INSTANCE)
          .endpointIdentificationAlgorithm(null);
    }
    if (cert != null && key != null) {
      List<X509Certificate> chain = Pem.certificates("cert", cert);
      PublicKey own = chain.getFirst().getPublicKey();
      builder.keyManager(Pem.privateKey(key, own), chain);
      // Netty's BoringSSL, which is faster than the JDK's TLS, can sign only with these.
      if (!Set.of("RSA", "EC").contains(own.getAlgorithm())) {
        builder.sslProvider(SslProvider.JDK);
      }
    }
    try {
      return builder.build();
    } catch (SSLException e) {
      throw new BadUsage("the certificates cannot be used; cert must list the client's own first");
    }
  }

  /** Shows nothing, so that the private key cannot reach a log. */
  @Override
  public String toString() {
    return "Tls";
  }
}

package cbench.harness.load;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a request got no usable response. Results publish these words, so they are fixed: the text of
 * an exception may name a host or quote the server.
 */
public enum FailureCause {
  NO_DESCRIPTORS("the generator ran out of file descriptors", "too many open files"),
  NO_PORTS("the generator ran out of ports", "assign requested address"),
  NOT_TLS("the server does not speak TLS", "NotSslRecord|unrecognized SSL message"),
  WRONG_NAME(
      "the certificate is for another name; the option sni sets the name",
      "No subject alternative|No name matching"),
  EXPIRED(
      "the certificate has expired or is not yet valid",
      "CertificateExpired|CertificateNotYetValid"),
  UNTRUSTED(
      "the certificate is not trusted; the option cacert names its authority",
      "ValidatorException|CertificateException"),
  CLIENT_CERTIFICATE(
      "the server wants a client certificate that it trusts; the options cert and key give one",
      "alert(: |_)(certificate_|bad_certificate|unknown_ca)"),
  CONNECT_TIMEOUT("the connection was not accepted in time", "timed out"),
  RESET("the connection was reset", "reset|broken pipe|NotYetConnected"),
  CLOSED("the server closed the connection", "ClosedChannel|SslClosedEngine"),
  TLS("the TLS handshake failed", "javax\\.net\\.ssl|OpenSsl"),
  REFUSED("the connection was refused", "refused"),
  UNREACHABLE("the host is unreachable", "NoRouteToHost|unreachable"),
  NETWORK("the connection failed", null),
  CUT_SHORT("the response was cut short or malformed", null),
  NOT_HTTP("the response was not valid HTTP", null),
  SWITCHED("the server switched to another protocol", null),
  UNASKED("a response came that nobody asked for", null),
  WRONG_ANSWER("wrong answer", null),
  NO_RESPONSE("no response", null);

  private final String words;

  @SuppressWarnings("ImmutableEnumChecker") // A pattern is immutable.
  private final @Nullable Pattern pattern;

  FailureCause(String words, @Nullable String pattern) {
    this.words = words;
    this.pattern = pattern == null ? null : Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
  }

  /** Returns the first cause whose pattern is in the error, or in one that led to it. */
  public static FailureCause of(Throwable error) {
    var text = new StringBuilder();
    for (Throwable each = error; each != null; each = each.getCause()) {
      // Netty ends a message with the address, which is no evidence.
      text.append(each.toString().replaceFirst(": \\S*/\\S+:\\d+$", "")).append('\n');
    }
    return Stream.of(values())
        .filter(cause -> cause.pattern != null && cause.pattern.matcher(text).find())
        .findFirst()
        .orElse(NETWORK);
  }

  /** Whether the peer closed or reset the connection. */
  public boolean isClose() {
    return this == CLOSED || this == RESET;
  }

  @Override
  public String toString() {
    return words;
  }
}

package cbench.harness.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.work.RequestMix;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The method, path, headers and body that all requests of one kind share.
 *
 * @param path with its query; that of a step request ends where the seed follows
 * @param headers whole lines, without their endings
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record RequestTemplate(String method, String path, List<String> headers, byte[] body) {
  private static final Http STEPS = new Http("GET", "/work?seed=", Map.of(), null, 200);

  /** Returns a template for each kind of the target's mix, or a single one if it has no mix. */
  public static List<RequestTemplate> of(LoadSpec.Target target) {
    URI url = URI.create(target.url().toASCIIString());
    RequestMix mix = target.mix();
    if (mix != null) {
      return mix.kinds().stream().map(kind -> under(url, kind)).toList();
    }
    String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
    String body = target.bodyBase64();
    return List.of(
        complete(
            url,
            target.method(),
            url.getRawQuery() == null ? path : path + "?" + url.getRawQuery(),
            target.headers(),
            body == null ? new byte[0] : Base64.getDecoder().decode(body)));
  }

  /** Whether it asks for its connection to be closed. */
  public boolean closes() {
    return has(headers, "Connection:.*\\bclose\\b.*");
  }

  /** Whether sending it twice has the effect of sending it once (RFC 9110, 9.2.2). */
  public boolean idempotent() {
    return Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE").contains(method);
  }

  /** Returns the value of its Host header, without the port. */
  String host() {
    return headers.stream()
        .filter(line -> line.matches("(?i)Host:.*"))
        .map(line -> line.substring("Host:".length()).strip().replaceFirst(":\\d*$", ""))
        .findFirst()
        .orElseThrow();
  }

  /** Appends the kind's path and query to those of {@code base}. */
  private static RequestTemplate under(URI base, RequestKind kind) {
    Http http = kind.http() == null ? STEPS : kind.http();
    String path = base.getRawPath().replaceFirst("/$", "") + http.path();
    if (base.getRawQuery() != null) {
      String[] parts = path.split("\\?", 2);
      path = parts[0] + "?" + base.getRawQuery() + (parts.length == 1 ? "" : "&" + parts[1]);
    }
    return complete(
        base,
        http.method(),
        path,
        http.headers().entrySet().stream().map(h -> h.getKey() + ": " + h.getValue()).toList(),
        http.body() == null ? new byte[0] : http.body().getBytes(UTF_8));
  }

  private static RequestTemplate complete(
      URI url, String method, String path, List<String> headers, byte[] body) {
    var lines = new ArrayList<>(headers);
    var authority = Authority.of(url);
    if (!has(headers, "Host:.*")) {
      lines.addFirst(
          "Host: " + authority.host() + (authority.port() < 0 ? "" : ":" + authority.port()));
    }
    String user = authority.user();
    if (user != null && !has(headers, "Authorization:.*")) {
      String pair = user.contains(":") ? user : user + ":";
      lines.add("Authorization: Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }
    if (body.length > 0 || Set.of("POST", "PUT", "PATCH").contains(method)) {
      lines.add("Content-Length: " + body.length);
    }
    return new RequestTemplate(method, path, lines, body);
  }

  private static boolean has(List<String> headers, String regex) {
    return headers.stream()
        .anyMatch(Pattern.compile(regex, Pattern.CASE_INSENSITIVE).asMatchPredicate());
  }
}

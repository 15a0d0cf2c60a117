package cbench.harness.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.dynamic.ResponseCheck;
import cbench.harness.dynamic.Text;
import cbench.harness.work.RequestMix;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Template;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The method, path, headers and body of one kind of request, or of one part of a flow.
 *
 * @param path with its query; that of a step request ends where the seed follows
 * @param headers all but Content-Length
 * @param check null unless the kind is {@link RequestKind#dynamic}
 */
public record RequestTemplate(
    String method, Text path, List<Header> headers, Text body, @Nullable ResponseCheck check) {
  private static final RequestKind STEPS =
      RequestKind.of("steps", 1, new Http("GET", "/work?seed=", Map.of(), null, 200));

  /** One line of a request's head. */
  public record Header(String name, Text value) {}

  /** Returns the parts of each kind of the target's mix, or a single one if it has no mix. */
  public static List<List<RequestTemplate>> of(LoadSpec.Target target) {
    URI url = URI.create(target.url().toASCIIString());
    RequestMix mix = target.mix();
    if (mix != null) {
      return mix.kinds().stream()
          .map(kind -> kind.sendsHttp() ? kind : STEPS)
          .map(
              kind ->
                  IntStream.range(0, kind.parts().size())
                      .mapToObj(part -> under(url, target, kind, part))
                      .toList())
          .toList();
    }
    String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
    Stream<Header> headers =
        target.headers().stream()
            .map(line -> line.split(": ", 2))
            .map(field -> new Header(field[0], Text.of(field[1])));
    return List.of(
        List.of(
            new RequestTemplate(
                target.method(),
                Text.of(url.getRawQuery() == null ? path : path + "?" + url.getRawQuery()),
                complete(url, headers.toList()),
                rawBody(target),
                null)));
  }

  /** Whether it has a Content-Length. */
  public boolean hasBody() {
    return !body.fixed()
        || body.bytes(null).length > 0
        || Set.of("POST", "PUT", "PATCH").contains(method);
  }

  /** Whether it asks for its connection to be closed. */
  public boolean closes() {
    return fixedHeader("Connection")
        .filter(value -> value.matches("(?i).*\\bclose\\b.*"))
        .isPresent();
  }

  /** Whether sending it twice has the effect of sending it once (RFC 9110, 9.2.2). */
  public boolean idempotent() {
    return Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE").contains(method);
  }

  /** Returns the value of its Host header without the port, unless that holds a varying value. */
  Optional<String> host() {
    return fixedHeader("Host").map(host -> host.strip().replaceFirst(":\\d*$", ""));
  }

  private Optional<String> fixedHeader(String name) {
    return find(headers, name).filter(Text::fixed).map(value -> value.string(null));
  }

  /** Puts the path of {@code base} before the part's, unless a value gives the whole path. */
  private static RequestTemplate under(
      URI base, LoadSpec.Target target, RequestKind kind, int part) {
    Http http = kind.parts().get(part).http();
    Map<String, String> prepared = target.values().prepared();
    Template.Part start = http.path().parts().getFirst();
    boolean whole = start instanceof Template.Captured || start instanceof Template.Column;
    Text path =
        Text.join(
            List.of(
                Text.of(whole ? "" : base.getRawPath().replaceFirst("/$", "")),
                Text.of(http.path(), prepared)));
    Stream<Header> headers =
        http.headers().entrySet().stream()
            .map(h -> new Header(h.getKey(), Text.of(h.getValue(), prepared)));
    return new RequestTemplate(
        http.method(),
        path,
        complete(base, headers.toList()),
        http.body() == null ? rawBody(target) : Text.of(http.body(), prepared),
        kind.dynamic() ? new ResponseCheck(kind, part, path, prepared) : null);
  }

  private static Text rawBody(LoadSpec.Target target) {
    return Text.of(Base64.getDecoder().decode(Objects.requireNonNullElse(target.bodyBase64(), "")));
  }

  /** Adds the headers that the URL implies. */
  private static List<Header> complete(URI url, List<Header> given) {
    var headers = new ArrayList<>(given);
    var authority = Authority.of(url);
    if (find(given, "Host").isEmpty()) {
      headers.addFirst(
          new Header(
              "Host",
              Text.of(authority.host() + (authority.port() < 0 ? "" : ":" + authority.port()))));
    }
    String user = authority.user();
    if (user != null && find(given, "Authorization").isEmpty()) {
      String pair = user.contains(":") ? user : user + ":";
      headers.add(
          new Header(
              "Authorization",
              Text.of("Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)))));
    }
    return headers;
  }

  private static Optional<Text> find(List<Header> headers, String name) {
    return headers.stream()
        .filter(header -> header.name.equalsIgnoreCase(name))
        .map(Header::value)
        .findFirst();
  }
}

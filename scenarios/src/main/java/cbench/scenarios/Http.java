package cbench.scenarios;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request for a user's own server.
 *
 * @param path the path with its query, already percent-encoded as ASCII
 * @param status the status that counts as an answer, or null for any below 400
 */
public record Http(
    String method,
    Template path,
    Map<String, Template> headers,
    @Nullable Template body,
    @Nullable Integer status,
    Check check) {

  /**
   * What a response must hold in order to count as an answer.
   *
   * @param json the value that each JSON path must lead to
   * @param contains texts that the body must hold
   * @param minSize the fewest bytes that the body may have
   */
  public record Check(Map<String, Template> json, List<Template> contains, long minSize) {
    public static final Check NONE = new Check(Map.of(), List.of(), 0);

    public boolean readsBody() {
      return !json.isEmpty() || !contains.isEmpty();
    }
  }

  /** Creates a request without values or checks. */
  public Http(
      String method,
      String path,
      Map<String, String> headers,
      @Nullable String body,
      @Nullable Integer status) {
    this(
        method,
        Template.of(path),
        headers.keySet().stream()
            .collect(toMap(name -> name, name -> Template.of(requireNonNull(headers.get(name))))),
        body == null ? null : Template.of(body),
        status,
        Check.NONE);
  }

  public boolean accepts(int answered) {
    return status == null ? answered < 400 : answered == status;
  }

  /** Returns the method and the path as reports show them, with nothing private in them. */
  public String shown() {
    return method + " " + Harmless.path(path.written());
  }

  /** Returns the parts of all its texts, those of its checks included. */
  public Stream<Template.Part> parts() {
    return Stream.of(
            Stream.of(path),
            headers.values().stream(),
            Stream.ofNullable(body),
            check.json.values().stream(),
            check.contains.stream())
        .flatMap(templates -> templates)
        .flatMap(template -> template.parts().stream());
  }
}

package cbench.scenarios;

import java.util.List;

/**
 * One request of a {@code flow} or of {@code prepare}, with the values to take from its response.
 */
public record FlowPart(String name, Http http, List<FlowPart.Capture> captures) {
  /** Where in a response a value is found. */
  public enum Source {
    JSON,
    HEADER,
    COOKIE,
    REGEX
  }

  /** A value to keep. {@code selector} is a JSON path, a name or a regular expression. */
  public record Capture(String name, Source source, String selector) {}

  public boolean readsBody() {
    return http.check().readsBody()
        || captures.stream().anyMatch(c -> c.source == Source.JSON || c.source == Source.REGEX);
  }
}

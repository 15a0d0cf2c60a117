package cbench.scenarios.read;

import cbench.scenarios.yaml.Suggestions;
import java.util.List;

/** A stored scenario lacks private values. The message lists their keys. */
public final class NotStoredException extends RuntimeException {
  private static final long serialVersionUID = 1;

  NotStoredException(List<String> keys) {
    super(Suggestions.list(keys));
  }
}

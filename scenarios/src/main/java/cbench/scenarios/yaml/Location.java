package cbench.scenarios.yaml;

import cbench.scenarios.ScenarioException;

/**
 * The location where a value was written.
 *
 * @param origin {@code file:line}, or the command-line option
 * @param key the nearest key above the value, which is empty at the top of the file
 */
public record Location(String origin, String key) {
  public Location under(String inner) {
    return new Location(origin, inner);
  }

  public ScenarioException error(String cause) {
    return new ScenarioException(origin + ": " + (key.isEmpty() ? "" : key + ": ") + cause);
  }
}

package cbench.scenarios;

/**
 * Where a value was written.
 *
 * @param origin {@code file:line}, or the command-line option
 * @param key the nearest key above the value; empty at the top
 */
record Place(String origin, String key) {

  Place under(String inner) {
    return new Place(origin, inner);
  }

  ScenarioException error(String cause) {
    return new ScenarioException(origin + ": " + (key.isEmpty() ? "" : key + ": ") + cause);
  }
}

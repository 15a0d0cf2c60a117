package cbench.harness.session;

import cbench.harness.BadUsage;
import cbench.results.Results;
import cbench.scenarios.Overrides;
import cbench.scenarios.Scenario;
import cbench.scenarios.read.NotStoredException;
import cbench.scenarios.read.ScenarioLoader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the scenario back from a run's results, whatever their format. */
public final class StoredScenario {
  /** Format 1 has one of these in place of a secret or a host. */
  private static final Pattern HIDDEN_IN_FORMAT_1 =
      Pattern.compile("\\*\\*\\*|(?<![\\w.-])host:\\d|[/@]host(?![\\w.-])");

  private StoredScenario() {}

  /** Returns plain data of the latest format, with null for each value that was not stored. */
  public static Map<String, Object> data(Results results) {
    var data = new LinkedHashMap<>(results.scenario());
    if (results.format() == 1) {
      data.replaceAll(
          (key, value) -> ScenarioLoader.FROM_FILE.contains(key) ? migrate(value) : value);
    }
    return data;
  }

  /** Throws {@link BadUsage}, which ends with {@code remedy}, if private values are missing. */
  public static Scenario read(
      Results results, ScenarioLoader scenarios, Overrides overrides, String remedy) {
    try {
      return scenarios.fromSource(data(results), overrides);
    } catch (NotStoredException e) {
      throw new BadUsage(
          "these values of that run may be private, and were not stored: %s\nTo supply them, %s"
              .formatted(Consent.visible(String.valueOf(e.getMessage())), remedy));
    }
  }

  /** Whether {@code whole} is {@code stored} with the missing values filled in. */
  public static boolean agree(@Nullable Object stored, @Nullable Object whole) {
    return switch (stored) {
      case null -> true;
      case Map<?, ?> map ->
          whole instanceof Map<?, ?> other
              && map.keySet().equals(other.keySet())
              && map.keySet().stream().allMatch(key -> agree(map.get(key), other.get(key)));
      case List<?> list ->
          whole instanceof List<?> other
              && list.size() == other.size()
              && IntStream.range(0, list.size()).allMatch(i -> agree(list.get(i), other.get(i)));
      default -> stored.equals(whole);
    };
  }

  private static @Nullable Object migrate(@Nullable Object data) {
    return switch (data) {
      case Map<?, ?> map -> {
        var migrated = new LinkedHashMap<Object, @Nullable Object>(map);
        migrated.replaceAll((key, value) -> key.equals("name") ? value : migrate(value));
        yield migrated;
      }
      case List<?> list -> list.stream().map(StoredScenario::migrate).toList();
      case String text when HIDDEN_IN_FORMAT_1.matcher(text).find() -> null;
      case null, default -> data;
    };
  }
}

package cbench.harness.run;

import cbench.reports.data.Failure;
import cbench.reports.data.Measurement;
import cbench.scenarios.Harmless;
import java.util.LinkedHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reduces the outcome of a trial to what is known to be harmless. The whole of it goes to logs/.
 */
public final class Privacy {
  /** The parts of a server's output that say why a JVM ended, and can hold no value. */
  private static final Pattern JVM_CAUSE =
      Pattern.compile(
          "Unrecognized VM option '[+-]?\\w+'"
              + "|\\bjava\\.(lang|io|net|nio|sql|util)(\\.[a-z]+)*\\.[A-Z][A-Za-z]*(Error|Exception)\\b"
              + "(: (Java heap space|Metaspace|unable to create native thread|Address already in use))?");

  private Privacy() {}

  /** The message is in cbench's own words already. */
  static Failure failure(Failure f) {
    return new Failure(
        f.contender(),
        f.variables(),
        f.round(),
        f.message(),
        f.exitCode(),
        f.log().stream()
            .flatMap(line -> JVM_CAUSE.matcher(line).results())
            .map(MatchResult::group)
            .distinct()
            .toList(),
        f.wrongAnswer());
  }

  /** A measurement's options may name a host. */
  static Measurement measurement(Measurement m) {
    var options = new LinkedHashMap<>(m.options());
    options.replaceAll((_, value) -> Harmless.option(value));
    if (options.equals(m.options())) {
      return m;
    }
    JsonMapper json = JsonMapper.shared();
    ObjectNode fields = json.valueToTree(m);
    return json.treeToValue(fields.set("options", json.valueToTree(options)), Measurement.class);
  }
}

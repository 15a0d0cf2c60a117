package cbench.harness.run;

import cbench.results.Failure;
import cbench.results.Measurement;
import cbench.scenarios.Harmless;
import java.util.LinkedHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reduces a trial's result to what is known to be harmless. The whole of it goes to logs/. */
public final class Privacy {
  /** These parts of a server's output say why a JVM ended, and can hold no private value. */
  private static final Pattern JVM_CAUSE =
      Pattern.compile(
          "Unrecognized VM option '[+-]?\\w+'"
              + "|\\bjava\\.(lang|io|net|nio|sql|util)(\\.[a-z]+)*\\.[A-Z][A-Za-z]*(Error|Exception)\\b"
              + "(: (Java heap space|Metaspace|unable to create native thread|Address already in use))?");

  private Privacy() {}

  /** Filters the log. The message is in cbench's own words already. */
  static Failure failure(Failure f) {
    return f.withLog(
        f.log().stream()
            .flatMap(line -> JVM_CAUSE.matcher(line).results())
            .map(MatchResult::group)
            .distinct()
            .toList());
  }

  /** A measurement's options may name a host. */
  static Measurement measurement(Measurement m) {
    var options = new LinkedHashMap<>(m.options());
    options.replaceAll((_, value) -> Harmless.option(value));
    return m.withOptions(options);
  }
}

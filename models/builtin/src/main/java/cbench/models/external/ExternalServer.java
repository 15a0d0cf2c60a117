package cbench.models.external;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import cbench.api.Launch;
import cbench.api.Need;
import cbench.api.Script;
import cbench.api.Step;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Builds the launch of a server in {@code models/external}, which runs on installed programs. */
final class ExternalServer {
  /** Every server here runs these steps. */
  static final Set<Step.Kind> SEQUENTIAL =
      Set.of(Step.Kind.CPU, Step.Kind.WAIT, Step.Kind.HOLD, Step.Kind.RESPOND);

  /** Those that overlap their waits run these. */
  static final Set<Step.Kind> CONCURRENT =
      Set.copyOf(
          Step.Kind.matching(
              kind ->
                  SEQUENTIAL.contains(kind)
                      || Set.of(Step.Kind.BLOCK, Step.Kind.PARALLEL, Step.Kind.SEQUENCE)
                          .contains(kind)));

  private ExternalServer() {}

  /** Returns the reason for refusing each step but those that a server {@code runs}. */
  static Map<Step.Kind, String> unsupported(String language, Set<Step.Kind> runs) {
    String steps =
        runs.stream()
            .filter(kind -> kind != Step.Kind.SEQUENCE)
            .sorted()
            .map(Step.Kind::key)
            .collect(joining(", "))
            .replaceFirst(", (?=\\w+$)", " and ");
    var reasons = new EnumMap<Step.Kind, String>(Step.Kind.class);
    for (Step.Kind kind : Step.Kind.matching(each -> !runs.contains(each))) {
      reasons.put(kind, "its " + language + " server has only the steps " + steps);
    }
    reasons.put(Step.Kind.CALL, "it is no JVM, and so cannot load a Java class");
    return reasons;
  }

  /** Returns a launch that runs {@code command} beside copies of the named files. */
  static Launch launch(String folder, List<String> files, List<String> command, Need... needs) {
    var texts = new TreeMap<String, String>();
    files.forEach(name -> texts.put(name, read(folder + "/" + name)));
    return Launch.of(new Script(command, texts, List.of(needs))).withCommonLimits();
  }

  private static String read(String resource) {
    try (InputStream in =
        requireNonNull(ExternalServer.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

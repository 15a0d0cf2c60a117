package cbench.models.external;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cbench.api.Launch;
import cbench.api.Need;
import cbench.api.Script;
import cbench.api.Step;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds the launch of a server in {@code models/external}, which runs on installed programs. */
final class ExternalServer {
  private ExternalServer() {}

  /** Returns the reason for refusing each step that these servers lack. */
  static Map<Step.Kind, String> unsupported(String language) {
    var reasons = new EnumMap<Step.Kind, String>(Step.Kind.class);
    for (Step.Kind kind :
        EnumSet.complementOf(
            EnumSet.of(Step.Kind.CPU, Step.Kind.WAIT, Step.Kind.HOLD, Step.Kind.RESPOND))) {
      reasons.put(
          kind, "its " + language + " server has only the steps cpu, wait, hold and respond");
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

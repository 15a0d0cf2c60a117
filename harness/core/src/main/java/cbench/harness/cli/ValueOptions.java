package cbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.BadUsage;
import cbench.harness.dynamic.Values;
import cbench.harness.load.LoadSpec;
import cbench.harness.work.RequestMix;
import cbench.scenarios.RequestKind;
import cbench.scenarios.read.CommandLineRequest;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code load} that give each request values of its own. */
final class ValueOptions {
  private static final Pattern ORIGIN = Pattern.compile("(?is)((?:[a-z]+://)?[^/?#]*)([^#]*).*");
  private static final Pattern NAMED = Pattern.compile("(?s)(\\p{L}[\\p{L}\\d_-]*)=(.*)");

  @Option(
      names = "--data",
      paramLabel = "[NAME=]FILE",
      description = "A CSV file, whose columns are $${NAME.COLUMN}. Default name: the file's.")
  private List<String> data = new ArrayList<>();

  @Option(
      names = "--data-order",
      paramLabel = "ORDER",
      description = "random (default) or sequential.")
  private String order = "random";

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Decides the values. Default: another one each time.")
  private @Nullable Long seed;

  /**
   * Returns the target with the values that its URL, which was typed as {@code url}, headers or
   * body name.
   */
  LoadSpec.Target applyTo(LoadSpec.Target plain, String url) {
    String body = text(plain.bodyBase64()).filter(ValueOptions::hasValues).orElse(null);
    if (body == null
        && data.isEmpty()
        && !hasValues(url)
        && plain.headers().stream().noneMatch(ValueOptions::hasValues)) {
      return plain;
    }
    Matcher parts = ORIGIN.matcher(url.strip());
    if (!parts.matches() || hasValues(parts.group(1))) {
      throw new BadUsage("a ${…} can stand in the URL's path or query, but not before them");
    }
    String path = parts.group(2).startsWith("/") ? parts.group(2) : "/" + parts.group(2);
    var request =
        CommandLineRequest.read(plain.method(), path, plain.headers(), body, files(), order);
    var kind = RequestKind.of("request", 1, request.http());
    return plain
        .withUrl(WrkValues.url(parts.group(1)))
        .withMix(new RequestMix(List.of(kind), 1, 1, List.of()))
        .withValues(
            new Values(
                seed != null ? seed : ThreadLocalRandom.current().nextLong(),
                1,
                request.data(),
                Map.of()));
  }

  private Map<String, String> files() {
    var files = new LinkedHashMap<String, String>();
    for (String given : data) {
      Matcher named = NAMED.matcher(given);
      String file = named.matches() ? named.group(2) : given;
      if (!new File(file).exists()) {
        // This is curl's option for a body, which may be private.
        throw new BadUsage(
            "--data takes a CSV file, and there is none of that name; to send a body, use --body");
      }
      String name = named.matches() ? named.group(1) : new File(file).getName().split("\\.", 2)[0];
      if (files.put(name, file) != null) {
        throw new BadUsage(
            "two data files are called '" + name + "'; name them, as in --data people=a.csv");
      }
    }
    return files;
  }

  private static boolean hasValues(String text) {
    return text.contains("${");
  }

  /** Returns nothing for a body that is not UTF-8, which is sent as it is. */
  private static Optional<String> text(@Nullable String base64) {
    try {
      return base64 == null
          ? Optional.empty()
          : Optional.of(
              UTF_8
                  .newDecoder()
                  .decode(ByteBuffer.wrap(Base64.getDecoder().decode(base64)))
                  .toString());
    } catch (CharacterCodingException _) {
      return Optional.empty();
    }
  }
}

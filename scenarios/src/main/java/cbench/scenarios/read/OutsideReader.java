package cbench.scenarios.read;

import cbench.api.Step;
import cbench.scenarios.Contender;
import cbench.scenarios.RequestKind;
import cbench.scenarios.StepSpec;
import cbench.scenarios.expand.CommandWords;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.net.URI;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a contender that has a {@code command} or a {@code url} in place of a model. */
public final class OutsideReader {
  public static final List<String> COMMAND_KEYS =
      List.of("name", "command", "build", "before", "ready", "env", "jvm", "java");
  static final List<String> TLS_KEYS = List.of("cacert", "cert", "key", "sni");
  public static final List<String> URL_KEYS =
      Stream.concat(Stream.of("name", "url"), TLS_KEYS.stream()).toList();

  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][\\w.-]*");
  private static final Set<String> GIVEN_BY_HARNESS = Set.of("PORT", "BACKEND");

  private OutsideReader() {}

  static Contender read(Mapping item) {
    return item.has("command") ? command(item) : url(item);
  }

  static void checkRequests(Node item, Contender contender, List<RequestKind> requests) {
    for (RequestKind request : requests) {
      if (contender instanceof Contender.Url && !request.steps().isEmpty()) {
        throw item.error(
            "a 'url' takes only 'http' requests, but request '" + request.name() + "' has steps");
      }
      for (Step.Kind kind : Step.Kind.values()) {
        if (StepSpec.value(kind) == StepSpec.Value.USERS_CODE && request.uses(kind)) {
          throw item.error(
              "a 'command' cannot run the '%s' step of request '%s': only models are told its text"
                  .formatted(kind.key(), request.name()));
        }
      }
    }
  }

  private static Contender command(Mapping item) {
    if (item.has("url")) {
      throw item.get("url").error("give a 'command' to start or the 'url' of a server, not both");
    }
    Mapping fields = item.fields(COMMAND_KEYS);
    Scalar program = fields.get("command").someItems(Limits.WORDS, "words").getFirst().text();
    String file = program.exact().substring(program.exact().lastIndexOf('/') + 1);
    return new Contender.Command(
        name(fields, program.isSecret() ? "" : file, "command"),
        CommandWords.read(fields.get("command")),
        CommandWords.read(fields.get("build")),
        CommandWords.read(fields.get("before")),
        env(fields.get("env").fields()),
        fields.find("ready").map(path -> AddressReader.path(path.text())).orElse(null),
        ContenderReader.jvm(fields),
        ContenderReader.java(fields));
  }

  private static Contender url(Mapping item) {
    for (String key : COMMAND_KEYS) {
      if (item.has(key) && !URL_KEYS.contains(key)) {
        throw item.get(key).error("this needs a 'command'; cbench does not start a 'url'");
      }
    }
    Scalar text = item.fields(URL_KEYS).get("url").text();
    URI url = AddressReader.url(text);

    // A name is published, and another host's is private.
    boolean local = url.getAuthority().matches("(127\\.0\\.0\\.1|localhost)(:\\d+)?");
    return new Contender.Url(
        name(item, local && !text.isSecret() ? url.getAuthority() : "", "url"),
        url.toString(),
        https(item, url));
  }

  private static Contender.@Nullable Https https(Mapping item, URI url) {
    var values = new HashMap<String, String>();
    for (String key : TLS_KEYS.stream().filter(item::has).toList()) {
      Scalar text = item.get(key).text();
      if (!url.getScheme().equals("https")) {
        throw text.error("this needs a 'url' that starts with https://");
      }
      if (text.isBlank()) {
        throw text.error("this is empty; give a value, or remove the key");
      }
      values.put(key, text.line());
    }
    return values.isEmpty()
        ? null
        : new Contender.Https(
            item.place().origin(),
            values.get("cacert"),
            values.get("cert"),
            values.get("key"),
            values.get("sni"));
  }

  /** A contender without a {@code name} goes by {@code label}, or by its kind if that won't do. */
  private static String name(Mapping fields, String label, String kind) {
    boolean usable = !label.isBlank() && label.length() <= Limits.NAME_LENGTH;
    return fields.get("name", usable ? label : kind).text().name();
  }

  private static Map<String, String> env(Mapping fields) {
    Limits.check(fields.place(), fields.entries().size(), Limits.WORDS, "variables");
    var env = new LinkedHashMap<String, String>();
    fields
        .entries()
        .forEach(
            (name, value) -> {
              if (!VARIABLE.matcher(name).matches()) {
                throw value.error("a variable's name is a letter or _, then also digits, . or -");
              }
              if (GIVEN_BY_HARNESS.contains(name)) {
                throw value.error("cbench sets this variable itself; choose another name");
              }
              env.put(name, value.text().verbatim(Limits.LONG_TEXT));
            });
    return Collections.unmodifiableMap(env);
  }
}

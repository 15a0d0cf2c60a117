package cbench.scenarios;

import cbench.api.Step;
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
final class Outsides {
  static final List<String> COMMAND_KEYS =
      List.of("name", "command", "build", "before", "ready", "env", "jvm", "java");
  static final List<String> TLS_KEYS = List.of("cacert", "cert", "key", "sni");
  static final List<String> URL_KEYS =
      Stream.concat(Stream.of("name", "url"), TLS_KEYS.stream()).toList();

  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][\\w.-]*");
  private static final Set<String> GIVEN_BY_HARNESS = Set.of("PORT", "BACKEND");

  private Outsides() {}

  static Contender read(Fields item) {
    return item.has("command") ? command(item) : url(item);
  }

  static void checkRequests(Node item, Contender contender, List<RequestKind> requests) {
    for (RequestKind request : requests) {
      if (contender.model().equals("url") && !request.steps().isEmpty()) {
        throw item.error(
            "a 'url' takes only 'http' requests, but request '" + request.name() + "' has steps");
      }
      for (Step.Kind kind : List.of(Step.Kind.SQL, Step.Kind.CALL)) {
        if (request.uses(kind)) {
          throw item.error(
              "a 'command' cannot run the '%s' step of request '%s': only models are told its text"
                  .formatted(kind.key(), request.name()));
        }
      }
    }
  }

  private static Contender command(Fields item) {
    if (item.has("url")) {
      throw item.get("url").error("give a 'command' to start or the 'url' of a server, not both");
    }
    Fields fields = item.fields(COMMAND_KEYS);
    Text program = fields.get("command").someItems(Limits.WORDS, "words").getFirst().text();
    var outside =
        new Outside(
            Words.read(fields.get("command")),
            Words.read(fields.get("build")),
            Words.read(fields.get("before")),
            env(fields.get("env").fields()),
            fields.find("ready").map(path -> Addresses.path(path.text())).orElse(null),
            null,
            null);
    String file = program.exact().substring(program.exact().lastIndexOf('/') + 1);
    return contender(fields, "command", program.isSecret() ? "" : file, outside);
  }

  private static Contender url(Fields item) {
    for (String key : COMMAND_KEYS) {
      if (item.has(key) && !URL_KEYS.contains(key)) {
        throw item.get(key).error("this needs a 'command'; cbench does not start a 'url'");
      }
    }
    Text text = item.fields(URL_KEYS).get("url").text();
    URI url = Addresses.url(text);
    var outside =
        new Outside(
            List.of(), List.of(), List.of(), Map.of(), null, url.toString(), https(item, url));
    // A name is published, and another host's is private.
    boolean local = url.getAuthority().matches("(127\\.0\\.0\\.1|localhost)(:\\d+)?");
    return contender(item, "url", local && !text.isSecret() ? url.getAuthority() : "", outside);
  }

  private static Outside.@Nullable Https https(Fields item, URI url) {
    var values = new HashMap<String, String>();
    for (String key : TLS_KEYS.stream().filter(item::has).toList()) {
      Text text = item.get(key).text();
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
        : new Outside.Https(
            item.place().origin(),
            values.get("cacert"),
            values.get("cert"),
            values.get("key"),
            values.get("sni"));
  }

  private static Contender contender(Fields fields, String model, String label, Outside outside) {
    boolean usable = !label.isBlank() && label.length() <= Limits.NAME_LENGTH;
    String name = fields.get("name", usable ? label : model).text().name();
    return new Contender(
        name,
        name,
        model,
        Map.of(),
        Map.of(),
        Contenders.jvm(fields),
        Contenders.java(fields),
        outside);
  }

  private static Map<String, String> env(Fields fields) {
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

package cbench.scenarios.read;

import cbench.api.Step;
import cbench.scenarios.Contender;
import cbench.scenarios.RequestKind;
import cbench.scenarios.StepSpec;
import cbench.scenarios.expand.CommandWords;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.expand.Variables;
import cbench.scenarios.keys.ContenderKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.net.URI;
import java.util.ArrayList;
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
final class OutsideReader {
  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][\\w.-]*");
  private static final Set<String> GIVEN_BY_HARNESS = Set.of("PORT", "BACKEND");

  private OutsideReader() {}

  static Contender read(Mapping item, EnvironmentVariables environment) {
    return item.has("command") ? command(item, environment) : url(item);
  }

  static void checkRequests(Node item, Contender contender, List<RequestKind> requests) {
    for (RequestKind request : requests) {
      item.refuseIf(
          contender instanceof Contender.Url && !request.steps().isEmpty(),
          "a 'url' takes only 'http' requests, but request '" + request.name() + "' has steps");
      for (Step.Kind kind : Step.Kind.values()) {
        if (StepSpec.value(kind) == StepSpec.Value.USERS_CODE && request.uses(kind)) {
          throw item.error(
              "a 'command' cannot run the '%s' step of request '%s': only models are told its text"
                  .formatted(kind.key(), request.name()));
        }
      }
    }
  }

  private static Contender command(Mapping item, EnvironmentVariables environment) {
    Node url = item.get("url");
    url.refuseIf(item.has("url"), "give a 'command' to start or the 'url' of a server, not both");
    Mapping mapping = ContenderKeys.COMMAND.read(item);
    var addresses = new ArrayList<>(Contender.POSTGRES);
    var services = new ArrayList<Contender.Service>();
    for (Node service : mapping.get("services").items(Limits.SERVICES, "services")) {
      services.add(service(ContenderKeys.SERVICE.read(service), addresses, environment));
      addresses.add(services.getLast().portName());
    }
    List<String> withPort = plus(addresses, "port");
    Node command = environment.expand(mapping.get("command"), withPort);
    Scalar program = command.someItems(Limits.WORDS, "words").getFirst().scalar();
    String file = program.exact().substring(program.exact().lastIndexOf('/') + 1);
    return new Contender.Command(
        name(mapping, program.isSecret() ? "" : file, "command"),
        CommandWords.read(command),
        CommandWords.read(mapping.get("build")),
        CommandWords.read(environment.expand(mapping.get("before"), addresses)),
        CommandWords.read(environment.expand(mapping.get("after"), addresses)),
        List.copyOf(services),
        env(environment.expand(mapping.get("env"), withPort)),
        ready(mapping),
        ContenderReader.jvm(mapping),
        ContenderReader.java(mapping));
  }

  /** A service knows its own port, and the {@code addresses} of what is started before it. */
  private static Contender.Service service(
      Mapping mapping, List<String> addresses, EnvironmentVariables environment) {
    Scalar name = mapping.required("name").scalar();
    name.refuseValueIf(
        !Variables.NAME.matcher(name.name()).matches(),
        "is not a name: a letter, then letters, digits, - or _");
    String ownPort = name.name() + ".port";
    name.refuseValueIf(addresses.contains(ownPort), "is taken; choose another name");
    List<String> known = plus(addresses, ownPort, "port");
    Node command = environment.expand(mapping.required("command"), known);
    command.refuseIf(command.items().isEmpty(), "the list of words is empty");
    return new Contender.Service(
        name.name(),
        CommandWords.read(command),
        env(environment.expand(mapping.get("env"), known)),
        ready(mapping));
  }

  private static List<String> plus(List<String> names, String... more) {
    return Stream.concat(names.stream(), Stream.of(more)).toList();
  }

  private static @Nullable String ready(Mapping mapping) {
    return mapping.find("ready").map(path -> AddressReader.path(path.scalar())).orElse(null);
  }

  private static Contender url(Mapping item) {
    for (String key : ContenderKeys.COMMAND.names()) {
      boolean misplaced = item.has(key) && !ContenderKeys.URL.has(key);
      item.get(key).refuseIf(misplaced, "this needs a 'command'; cbench does not start a 'url'");
    }
    Scalar scalar = ContenderKeys.URL.read(item).get("url").scalar();
    URI url = AddressReader.url(scalar);
    // A contender's name is published, so the name of another host must not become it.
    boolean local = url.getAuthority().matches("(127\\.0\\.0\\.1|localhost)(:\\d+)?");
    String name = name(item, local && !scalar.isSecret() ? url.getAuthority() : "", "url");
    return new Contender.Url(name, url.toString(), https(item, url));
  }

  private static Contender.@Nullable Https https(Mapping item, URI url) {
    var given = new HashMap<String, String>();
    for (String key : ContenderKeys.TLS.names().stream().filter(item::has).toList()) {
      Scalar scalar = item.get(key).scalar();
      scalar.refuseIf(
          !url.getScheme().equals("https"), "this needs a 'url' that starts with https://");
      scalar.refuseIf(scalar.isBlank(), "this is empty; give a value, or remove the key");
      given.put(key, scalar.line());
    }
    String origin = item.location().origin();
    return given.isEmpty()
        ? null
        : new Contender.Https(
            origin, given.get("cacert"), given.get("cert"), given.get("key"), given.get("sni"));
  }

  /** A contender without a {@code name} goes by {@code label}, or else by its {@code kind}. */
  private static String name(Mapping mapping, String label, String kind) {
    boolean usable = !label.isBlank() && label.length() <= Limits.NAME_LENGTH;
    return mapping.get("name", usable ? label : kind).scalar().name();
  }

  private static Map<String, String> env(Node node) {
    var env = new LinkedHashMap<String, String>();
    for (String name : node.entries(Limits.WORDS, "variables").keySet()) {
      Node value = node.mapping().get(name);
      boolean wellFormed = VARIABLE.matcher(name).matches();
      value.refuseIf(!wellFormed, "a variable's name is a letter or _, then also digits, . or -");
      value.refuseIf(
          GIVEN_BY_HARNESS.contains(name), "cbench sets this variable itself; choose another name");
      env.put(name, value.scalar().verbatim(Limits.LONG_TEXT));
    }
    return Collections.unmodifiableMap(env);
  }
}

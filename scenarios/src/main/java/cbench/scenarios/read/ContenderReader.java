package cbench.scenarios.read;

import static java.util.Objects.requireNonNull;

import cbench.api.Description;
import cbench.api.Option;
import cbench.api.Step;
import cbench.scenarios.Contender;
import cbench.scenarios.Harmless;
import cbench.scenarios.RequestKind;
import cbench.scenarios.expand.Combinations;
import cbench.scenarios.expand.Shorthand;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code contenders}, and expands their sweeps. */
public final class ContenderReader {
  /** The keys of every contender that is a model; its options come beside them. */
  public static final List<String> KEYS = List.of("name", "model", "jvm", "java");

  private final Map<String, Description> models = new LinkedHashMap<>();
  private final ContenderFilter only;

  ContenderReader(List<Description> models, ContenderFilter only) {
    models.forEach(model -> this.models.put(model.name(), model));
    this.only = only;
  }

  /** All of them, whether or not they are to run; those that are must support every step. */
  List<Contender> read(Node list, List<RequestKind> requests) {
    var contenders = new ArrayList<Contender>();
    var names = new HashSet<String>();
    var checked = new HashSet<String>();
    for (Node item : list.someItems(Limits.CONTENDERS, "contenders")) {
      Mapping fields = Shorthand.contender(item);
      Description model = isOutside(fields) ? null : model(fields);
      List<Contender> family =
          model == null ? List.of(OutsideReader.read(fields)) : family(fields, model);
      for (Contender contender : family) {
        if (!names.add(contender.name().toLowerCase(Locale.ROOT))) {
          throw item.error("two are called '" + contender.name() + "'; give each its own name");
        }
      }
      if (family.stream().anyMatch(only::keeps) && checked.add(family.getFirst().model())) {
        if (model == null) {
          OutsideReader.checkRequests(item, family.getFirst(), requests);
        } else {
          checkSteps(item, model, requests);
        }
      }
      contenders.addAll(family);
      Limits.check(item.place(), contenders.size(), Limits.CONTENDERS, "contenders");
    }
    return List.copyOf(contenders);
  }

  static List<String> jvm(Mapping contender) {
    return contender.get("jvm").items().stream().map(ContenderReader::flag).toList();
  }

  static @Nullable String java(Mapping contender) {
    Scalar home = contender.get("java").text();
    return home.isBlank() ? null : home.value();
  }

  private static boolean isOutside(Mapping fields) {
    return !fields.has("model") && (fields.has("command") || fields.has("url"));
  }

  private Description model(Mapping fields) {
    if (!fields.has("model")) {
      throw fields.error(
          "found "
              + fields.shown()
              + " but no 'model', 'command' or 'url'; write {model: NAME, OPTION: VALUE}");
    }
    return requireNonNull(models.get(fields.get("model").text().choice("model", models.keySet())));
  }

  private static List<Contender> family(Mapping item, Description model) {
    var keys = new ArrayList<>(KEYS);
    model.options().forEach(option -> keys.add(option.name()));
    Mapping fields = item.fields(keys);
    var axes = new LinkedHashMap<String, List<String>>();
    for (Option option : model.options()) {
      if (fields.has(option.name())) {
        Node values = fields.get(option.name());
        if (values.items().size() > 1) {
          values.items().forEach(value -> checkLabel(value.text()));
        }
        axes.put(
            option.name(),
            Combinations.values(values, Limits.CONTENDERS, v -> v.read(option::normalise)));
      }
    }
    String name = fields.get("name", model.name()).text().name();
    List<String> jvm = jvm(fields);
    String java = java(fields);
    var family = new ArrayList<Contender>();
    for (var options : Combinations.product(axes, item.place(), Limits.CONTENDERS, "contenders")) {
      var swept = new LinkedHashMap<>(options);
      swept.keySet().removeIf(option -> requireNonNull(axes.get(option)).size() == 1);
      family.add(
          new Contender.OfModel(
              name + Combinations.label(swept),
              name,
              model.name(),
              options,
              Collections.unmodifiableMap(swept),
              jvm,
              java));
    }
    return family;
  }

  private static void checkLabel(Scalar swept) {
    String value = swept.notSecret().value();
    if (value.contains(":") && !Harmless.option(value).equals(value)) {
      throw swept.error(
          "swept values label the report, and this one is another host's address;"
              + " list a contender with a name of its own for each host");
    }
  }

  private static String flag(Node item) {
    String flag = item.text().value();
    if (!flag.startsWith("-") || flag.contains(" -")) {
      throw item.error(
          item.shown() + " is not one JVM flag; list them as in [-Xss256k, -Dkey=value]");
    }
    return flag;
  }

  private static void checkSteps(Node item, Description model, List<RequestKind> requests) {
    if (requests.getFirst().http() != null) {
      throw item.error(
          model.name() + " is a model and runs 'steps'; 'http' needs a 'command' or a 'url'");
    }
    for (Step.Kind kind : Step.Kind.values()) {
      String reason = model.unsupported().get(kind);
      for (RequestKind request : requests) {
        if (reason != null && request.uses(kind)) {
          throw item.error(
              "%s cannot run the '%s' step of request '%s': %s"
                  .formatted(model.name(), kind.key(), request.name(), reason));
        }
      }
    }
  }
}

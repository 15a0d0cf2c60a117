package cbench.scenarios.read;

import static java.util.Objects.requireNonNull;

import cbench.api.Description;
import cbench.api.Option;
import cbench.api.Step;
import cbench.scenarios.Contender;
import cbench.scenarios.Harmless;
import cbench.scenarios.RequestKind;
import cbench.scenarios.expand.Combinations;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.keys.ContenderKeys;
import cbench.scenarios.keys.Form;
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
final class ContenderReader {
  private final Map<String, Description> models = new LinkedHashMap<>();
  private final ContenderFilter only;
  private final EnvironmentVariables environment;

  ContenderReader(
      List<Description> models, ContenderFilter only, EnvironmentVariables environment) {
    this.environment = environment;
    models.forEach(model -> this.models.put(model.name(), model));
    this.only = only;
  }

  /** Returns every contender. Only those that are to run must support every step. */
  List<Contender> read(Node list, List<RequestKind> requests) {
    var contenders = new ArrayList<Contender>();
    var names = new HashSet<String>();
    var checked = new HashSet<String>();
    for (Node item : list.someItems(Limits.CONTENDERS, "contenders")) {
      Mapping mapping = Form.Basic.CONTENDER.spellOut(item).mapping();
      Description model = isOutside(mapping) ? null : model(mapping);
      List<Contender> family =
          model == null
              ? List.of(OutsideReader.read(mapping, environment))
              : family(mapping, model);
      for (Contender contender : family) {
        boolean taken = !names.add(contender.name().toLowerCase(Locale.ROOT));
        item.refuseIf(taken, "two are called '" + contender.name() + "'; give each its own name");
      }
      if (family.stream().anyMatch(only::keeps) && checked.add(family.getFirst().model())) {
        if (model == null) {
          OutsideReader.checkRequests(item, family.getFirst(), requests);
        } else {
          checkSteps(item, model, requests);
        }
      }
      contenders.addAll(family);
      Limits.check(item.location(), contenders.size(), Limits.CONTENDERS, "contenders");
    }
    return List.copyOf(contenders);
  }

  static List<String> jvm(Mapping contender) {
    return contender.get("jvm").items().stream().map(ContenderReader::flag).toList();
  }

  static @Nullable String java(Mapping contender) {
    Scalar home = contender.get("java").scalar();
    return home.isBlank() ? null : home.value();
  }

  private static boolean isOutside(Mapping mapping) {
    return !mapping.has("model") && (mapping.has("command") || mapping.has("url"));
  }

  private Description model(Mapping mapping) {
    if (!mapping.has("model")) {
      String advice = "write {model: NAME, OPTION: VALUE}";
      throw mapping.error(
          "found " + mapping.shown() + " but no 'model', 'command' or 'url'; " + advice);
    }
    return requireNonNull(
        models.get(mapping.get("model").scalar().choice("model", models.keySet())));
  }

  private static List<Contender> family(Mapping item, Description model) {
    var keys = new ArrayList<>(ContenderKeys.MODEL.names());
    model.options().forEach(option -> keys.add(option.name()));
    Mapping mapping = item.mapping(keys);
    var axes = new LinkedHashMap<String, List<String>>();
    for (Option option : model.options()) {
      if (mapping.has(option.name())) {
        Node values = mapping.get(option.name());
        if (values.items().size() > 1) {
          values.items().forEach(value -> checkLabel(value.scalar()));
        }
        axes.put(
            option.name(),
            Combinations.values(values, Limits.CONTENDERS, v -> v.read(option::normalise)));
      }
    }
    String name = mapping.get("name", model.name()).scalar().name();
    List<String> jvm = jvm(mapping);
    String java = java(mapping);
    var family = new ArrayList<Contender>();
    for (var options :
        Combinations.product(axes, item.location(), Limits.CONTENDERS, "contenders")) {
      var swept = new LinkedHashMap<>(options);
      swept.keySet().removeIf(option -> requireNonNull(axes.get(option)).size() == 1);
      String label = name + Combinations.label(swept);
      Map<String, String> values = Collections.unmodifiableMap(swept);
      family.add(new Contender.OfModel(label, name, model.name(), options, values, jvm, java));
    }
    return family;
  }

  private static void checkLabel(Scalar swept) {
    String value = swept.notSecret().value();
    swept.refuseIf(
        value.contains(":") && !Harmless.option(value).equals(value),
        "swept values label the report, and this one is another host's address;"
            + " list a contender with a name of its own for each host");
  }

  private static String flag(Node item) {
    String flag = item.scalar().value();
    boolean single = flag.startsWith("-") && !flag.contains(" -");
    item.refuseValueIf(!single, "is not one JVM flag; list them as in [-Xss256k, -Dkey=value]");
    return flag;
  }

  private static void checkSteps(Node item, Description model, List<RequestKind> requests) {
    item.refuseIf(
        requests.getFirst().sendsHttp(),
        model.name() + " is a model and runs 'steps'; 'http' needs a 'command' or a 'url'");
    for (Step.Kind kind : Step.Kind.values()) {
      String reason = model.unsupported().get(kind);
      for (RequestKind request : requests) {
        // A sequence is sent as one only inside a parallel group.
        if (reason != null && kind != Step.Kind.SEQUENCE && request.uses(kind)) {
          throw item.error(
              "%s cannot run the '%s' step of request '%s': %s"
                  .formatted(model.name(), kind.key(), request.name(), reason));
        }
      }
    }
  }
}

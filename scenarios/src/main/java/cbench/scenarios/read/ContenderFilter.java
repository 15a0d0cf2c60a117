package cbench.scenarios.read;

import static java.util.stream.Collectors.toSet;

import cbench.scenarios.Contender;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.Variant;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import cbench.scenarios.yaml.Sequence;
import cbench.scenarios.yaml.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Selects the contenders that are to run. */
final class ContenderFilter {
  /** A comma between brackets belongs to a swept name: {@code pool[threads=8,queue=10]}. */
  private static final Pattern SEPARATOR = Pattern.compile(",(?![^\\[]*])");

  private final Map<String, Scalar> names = new LinkedHashMap<>();

  /** Keeps the contenders and families that {@code list} names, or all if it is empty. */
  ContenderFilter(Node list) {
    list.items()
        .forEach(n -> names.putIfAbsent(n.scalar().value().toLowerCase(Locale.ROOT), n.scalar()));
  }

  /** Turns the arguments of {@code --only} into the value of the {@code only} key. */
  static Sequence of(List<String> arguments) {
    var location = new Location("--only", "");
    var names = SEPARATOR.splitAsStream(String.join(",", arguments));
    return new Sequence(location, names.<Node>map(name -> new Scalar(location, name)).toList());
  }

  /** Returns the names that select a contender, its own and its family's, in lower case. */
  static Stream<String> namesOf(Contender contender) {
    return Stream.of(contender.family(), contender.name())
        .map(each -> each.toLowerCase(Locale.ROOT))
        .distinct();
  }

  static ScenarioException unknown(Scalar given, List<Contender> contenders) {
    List<String> names =
        contenders.stream().flatMap(c -> Stream.of(c.family(), c.name())).distinct().toList();
    return given.error(Suggestions.unknown("contender", given.notSecret().value(), names));
  }

  boolean keeps(Contender contender) {
    return names.isEmpty() || namesOf(contender).anyMatch(names::containsKey);
  }

  /** Returns the variants with only the kept contenders, and refuses a name that matches none. */
  List<Variant> apply(List<Variant> variants) {
    List<Contender> all = variants.stream().flatMap(v -> v.contenders().stream()).toList();
    Set<String> known = all.stream().flatMap(ContenderFilter::namesOf).collect(toSet());
    for (Map.Entry<String, Scalar> name : names.entrySet()) {
      if (!known.contains(name.getKey())) {
        throw unknown(name.getValue(), all);
      }
    }
    return variants.stream()
        .map(v -> v.withContenders(v.contenders().stream().filter(this::keeps).toList()))
        .filter(variant -> !variant.contenders().isEmpty())
        .toList();
  }
}

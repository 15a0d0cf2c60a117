package cbench.scenarios;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The contenders that are to run.
 *
 * @param names contenders or families; empty for all
 */
record Only(List<Text> names) {
  /** A comma between brackets belongs to a swept name: {@code pool[threads=8,queue=10]}. */
  private static final Pattern SEPARATOR = Pattern.compile(",(?![^\\[]*])");

  static Only read(Node list) {
    return new Only(list.items().stream().map(Node::text).toList());
  }

  /** The value of the {@code only} key for {@code --only}, however its commas were split. */
  static Items of(List<String> arguments) {
    var place = new Place("--only", "");
    var names = SEPARATOR.splitAsStream(String.join(",", arguments));
    return new Items(place, names.<Node>map(name -> new Text(place, name)).toList());
  }

  boolean keeps(Contender contender) {
    return names.isEmpty() || names.stream().anyMatch(name -> contender.answersTo(name.value()));
  }

  /** The variants with the contenders that are kept. Every name must match one. */
  List<Variant> apply(List<Variant> variants) {
    List<Contender> all = variants.stream().flatMap(v -> v.contenders().stream()).toList();
    names.forEach(name -> Contender.requireKnown(name, all));
    return variants.stream()
        .map(v -> v.withContenders(v.contenders().stream().filter(this::keeps).toList()))
        .filter(variant -> !variant.contenders().isEmpty())
        .toList();
  }
}

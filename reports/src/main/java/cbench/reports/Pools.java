package cbench.reports;

import cbench.reports.stats.Contrast.Outcome;
import cbench.results.ContenderInfo;
import cbench.results.Limit.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How small a pool can be, for each family that sweeps a count. */
final class Pools {
  private static final Pattern COUNT = Pattern.compile("(\\d{1,9})( */ *core)?");

  private record Family(String name, String option, Map<String, String> otherOptions) {}

  private Pools() {}

  /** A sentence per family; none from one round. */
  static List<String> sentences(Grid grid, Ranking ranking) {
    var families = new LinkedHashMap<Family, Map<Cell, Long>>();
    for (Cell cell : ranking.cells()) {
      ContenderInfo entrant = grid.entrant(cell);
      new TreeMap<>(entrant.swept())
          .forEach(
              (option, value) -> {
                Matcher count = COUNT.matcher(value);
                if (count.matches()) {
                  long cores =
                      count.group(2) == null
                          ? 1
                          : Objects.requireNonNullElse(cell.serverCores(), 1);
                  families
                      .computeIfAbsent(
                          new Family(
                              entrant.family(), option, Words.without(entrant.swept(), option)),
                          _ -> new LinkedHashMap<>())
                      .put(cell, cores * Long.parseLong(count.group(1)));
                }
              });
    }
    var sentences = new ArrayList<String>();
    families.forEach(
        (family, sizes) -> {
          Ranking own = ranking.among(List.copyOf(sizes.keySet()));
          if (!own.others().isEmpty() && own.judged() && !own.hollow()) {
            sentences.add(sentence(grid, family, own, sizes, ranking));
          }
        });
    return sentences;
  }

  private static String sentence(
      Grid grid, Family family, Ranking own, Map<Cell, Long> sizes, Ranking all) {
    Function<Cell, String> setting =
        cell -> family.option() + "=" + grid.entrant(cell).swept().get(family.option());
    List<Cell> bySize = own.cells().stream().sorted(Comparator.comparing(sizes::get)).toList();
    Cell best = own.leader();
    Cell enough =
        bySize.stream()
            .filter(cell -> cell.equals(best) || own.outcome(cell) == Outcome.TIE)
            .findFirst()
            .orElseThrow();
    List<Cell> smaller = bySize.subList(0, bySize.indexOf(enough));
    List<String> open =
        smaller.stream().filter(cell -> !own.outcome(cell).decided()).map(setting).toList();

    var text =
        new StringBuilder(
            "For " + family.name() + Words.aside(Words.settings(family.otherOptions())) + ", ");
    if (!enough.equals(best)) {
      text.append(
          setting.apply(enough)
              + " is the smallest size that ties with its best, "
              + setting.apply(best));
    } else if (smaller.isEmpty()) {
      text.append("the smallest size, " + setting.apply(best) + ", also measured best");
    } else {
      text.append("no smaller size ties with its best, " + setting.apply(best));
    }
    if (!open.isEmpty()) {
      text.append("; " + Words.list(open) + " may be enough, but can't be told from it");
    } else if (own.won() && best.equals(bySize.getLast()) && couldGrow(best)) {
      text.append("; a larger one may do better still");
    }
    if (!own.cells().contains(all.leader())) {
      Outcome outcome = all.outcome(enough);
      text.append(". With " + setting.apply(enough) + " it ")
          .append(
              outcome == Outcome.TIE
                  ? "ties with "
                  : outcome == all.behind() ? "trails " : "can't be told from ")
          .append(all.leader().contender() + ", which measured best overall");
    }
    return text + ".";
  }

  /** Not where the cores, a backend or the users would stop a larger pool just as soon. */
  private static boolean couldGrow(Cell cell) {
    Ceiling limit = cell.limit();
    return limit == null || limit.sometimes(Kind.MODEL);
  }
}

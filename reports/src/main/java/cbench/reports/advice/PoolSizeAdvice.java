package cbench.reports.advice;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeanLimit;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.page.English;
import cbench.reports.stats.Contrast.Direction;
import cbench.results.ContenderInfo;
import cbench.results.Limit;
import cbench.results.Limit.Kind;
import cbench.results.Measurement;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says how small a swept pool can be, and which connection pool is too small. */
final class PoolSizeAdvice {
  private static final Pattern COUNT = Pattern.compile("(\\d{1,9})( */ *core)?");

  private record Family(String name, String option, Map<String, String> otherOptions) {}

  private PoolSizeAdvice() {}

  /** Returns a sentence for each family, and none if there was only one round. */
  static List<String> sentences(MeasuredRun run, Ranking ranking) {
    var families = new LinkedHashMap<Family, Map<Cell, Long>>();
    for (Cell cell : ranking.cells()) {
      ContenderInfo info = run.info(cell);
      for (String option : new TreeSet<>(info.swept().keySet())) {
        Matcher count = COUNT.matcher(info.swept().getOrDefault(option, ""));
        if (count.matches()) {
          long cores =
              count.group(2) == null ? 1 : Objects.requireNonNullElse(cell.serverCores(), 1);
          var family = new Family(info.family(), option, English.without(info.swept(), option));
          families
              .computeIfAbsent(family, _ -> new LinkedHashMap<>())
              .put(cell, cores * Long.parseLong(count.group(1)));
        }
      }
    }
    var sentences = new ArrayList<String>();
    families.forEach(
        (family, sizes) -> {
          Ranking own = ranking.among(List.copyOf(sizes.keySet()));
          if (!own.others().isEmpty() && own.judged() && !own.hasNoWinner()) {
            sentences.add(sentence(run, family, own, sizes, ranking));
          }
        });
    return sentences;
  }

  /** Returns a sentence for each connection pool whose limit some contender has reached. */
  static List<String> connectionPools(List<Ranking> rankings) {
    var limits = new LinkedHashMap<String, Double>();
    for (Measurement m :
        rankings.stream().flatMap(ranking -> Cell.roundsOf(ranking.all())).toList()) {
      Limit limit = m.limit();
      if (limit != null
          && limit.kind() == Kind.SHARED
          && limit.option() != null
          && Objects.requireNonNullElse(m.shareOfLimit(), 0.0) >= Limit.REACHED) {
        limits.putIfAbsent(limit.option(), limit.rps());
      }
    }
    return limits.entrySet().stream()
        .map(
            pool ->
                "The connection pool allows %s, whatever the model and the cores. Hold a connection for less time, as by giving it back before a remote call, or raise %s."
                    .formatted(Unit.PER_SECOND.format(pool.getValue()), pool.getKey()))
        .toList();
  }

  private static String sentence(
      MeasuredRun run, Family family, Ranking own, Map<Cell, Long> sizes, Ranking all) {
    Function<Cell, String> setting =
        cell -> family.option() + "=" + run.info(cell).swept().get(family.option());
    List<Cell> bySize = own.cells().stream().sorted(Comparator.comparing(sizes::get)).toList();
    Cell best = own.leader();
    Cell enough =
        bySize.stream()
            .filter(cell -> cell.equals(best) || own.direction(cell) == Direction.TIE)
            .findFirst()
            .orElseThrow();
    List<Cell> smaller = bySize.subList(0, bySize.indexOf(enough));
    List<String> open =
        smaller.stream().filter(cell -> !own.direction(cell).decided()).map(setting).toList();

    String name = family.name() + English.aside(English.settings(family.otherOptions()));
    var text = new StringBuilder("For " + name + ", ");
    if (!enough.equals(best)) {
      text.append(setting.apply(enough) + " is the smallest size that ties with its best, ");
      text.append(setting.apply(best));
    } else if (smaller.isEmpty()) {
      text.append("the smallest size, " + setting.apply(best) + ", also does best");
    } else {
      text.append("no smaller size ties with its best, " + setting.apply(best));
    }
    if (!open.isEmpty()) {
      text.append("; " + English.list(open) + " may be enough, but can't be told from it");
    } else if (own.won() && best.equals(bySize.getLast()) && couldGrow(best)) {
      text.append("; a larger one may do better still");
    }
    if (!own.cells().contains(all.leader())) {
      Direction direction = all.direction(enough);
      String verb = direction == all.behind() ? "trails " : "can't be told from ";
      text.append(". With " + setting.apply(enough) + " it ");
      text.append(direction == Direction.TIE ? "ties with " : verb);
      text.append(all.leader().contender() + ", which does best overall");
    }
    return text + ".";
  }

  /** Returns false if the cores, a backend or the users would stop a larger pool just as soon. */
  private static boolean couldGrow(Cell cell) {
    MeanLimit limit = cell.limit();
    return limit == null || limit.sometimes(Kind.MODEL);
  }
}

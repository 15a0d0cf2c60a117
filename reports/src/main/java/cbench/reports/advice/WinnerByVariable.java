package cbench.reports.advice;

import static java.util.stream.Collectors.joining;

import cbench.reports.analysis.Cell;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Ranking;
import cbench.reports.analysis.Standing;
import cbench.reports.page.English;
import cbench.reports.text.Findings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/**
 * Says who is in front as one variable changes and the others stay the same.
 *
 * @param rankings the ranking at each value of the variable, in the order of the values
 */
public record WinnerByVariable(
    String variable, Map<String, String> fixed, SequencedMap<String, Ranking> rankings) {
  private static final int MOST_VARIABLES = 3;
  private static final int MOST_STRETCHES = 8;

  /** Follows each variable through the variant of the findings. One round gives nothing. */
  public static List<WinnerByVariable> all(MeasuredRun run, List<Ranking> basis) {
    if (basis.isEmpty()) {
      return List.of();
    }
    Map<String, String> variant = Findings.variant(run);
    return variant.keySet().stream()
        .sorted()
        .map(name -> of(name, English.without(variant, name), basis))
        .filter(lead -> lead.rankings.size() > 1)
        .limit(MOST_VARIABLES)
        .toList();
  }

  private static WinnerByVariable of(String name, Map<String, String> fixed, List<Ranking> basis) {
    var found = new LinkedHashMap<String, Ranking>();
    for (Ranking ranking : basis) {
      Map<String, String> variables = ranking.point().variables();
      String value = variables.get(name);
      if (value != null && ranking.judged() && English.without(variables, name).equals(fixed)) {
        found.put(value, ranking);
      }
    }
    SweepAxis values = SweepAxis.of(name, List.copyOf(found.keySet()));
    var ordered = new LinkedHashMap<String, Ranking>();
    found.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> values.position(entry.getKey())))
        .forEach(entry -> ordered.put(entry.getKey(), entry.getValue()));
    return new WinnerByVariable(name, fixed, ordered);
  }

  /** Returns the sorted names of the contenders that are not clearly behind. */
  private static List<String> front(Ranking ranking) {
    return ranking.cells().stream()
        .filter(cell -> Standing.of(ranking, cell) != Standing.BEHIND)
        .map(Cell::contender)
        .sorted()
        .toList();
  }

  /** Names what is ranked, as in "capacity", or "throughput or p99 latency" if that varies. */
  public String label() {
    return rankings.values().stream().map(Ranking::label).distinct().collect(joining(" or "));
  }

  String sentence() {
    var outcomes = new ArrayList<String>();
    var stretches = new ArrayList<List<String>>();
    for (var ranked : rankings.entrySet()) {
      String outcome = outcome(ranked.getValue());
      if (outcomes.isEmpty() || !outcomes.getLast().equals(outcome)) {
        outcomes.add(outcome);
        stretches.add(new ArrayList<>());
      }
      stretches.getLast().add(ranked.getKey());
    }
    String on = "On " + label() + English.aside(English.settings(fixed)) + ", ";
    if (outcomes.size() == 1) {
      return on + "at every value of " + variable + ", " + outcomes.getFirst() + ".";
    }
    String clauses =
        IntStream.range(0, Math.min(MOST_STRETCHES, outcomes.size()))
            .mapToObj(i -> outcomes.get(i) + " " + span(stretches.get(i)))
            .collect(joining("; "));
    String link = changesHands() ? "the lead changes hands with " : "by ";
    String end = outcomes.size() > MOST_STRETCHES ? "; and so on." : ".";
    return on + link + variable + ": " + clauses + end;
  }

  /** Whether the best at each of two values is clearly behind at the other. */
  private boolean changesHands() {
    var beaten = new HashSet<List<String>>();
    for (Ranking ranking : rankings.values()) {
      if (!ranking.hasNoWinner()) {
        String leader = ranking.leader().contender();
        ranking.with(ranking.behind()).forEach(c -> beaten.add(List.of(leader, c.contender())));
      }
    }
    return beaten.stream().anyMatch(pair -> beaten.contains(pair.reversed()));
  }

  private static String outcome(Ranking ranking) {
    List<String> front = front(ranking);
    if (front.size() < 2) {
      return front.isEmpty() ? "none meets the target" : front.getFirst() + " wins";
    }
    boolean tie =
        ranking.cells().stream()
            .noneMatch(cell -> Standing.of(ranking, cell) == Standing.UNDECIDED);
    boolean all = front.size() == ranking.cells().size();
    if (tie) {
      return (all && front.size() > 2 ? "all " + front.size() : English.list(front)) + " tie";
    }
    String leader = ranking.leader().contender();
    List<String> rivals = front.stream().filter(name -> !name.equals(leader)).toList();
    return all ? "none is clearly ahead" : leader + " beats all but " + English.list(rivals);
  }

  private static String span(List<String> values) {
    return values.size() < 3
        ? "at " + English.list(values)
        : "from " + values.getFirst() + " to " + values.getLast();
  }
}

package cbench.reports;

import static java.util.stream.Collectors.joining;

import cbench.results.Limit;
import java.util.List;

/**
 * The limits in theory of a cell's rounds, each of which drew its own requests. There is at least
 * one.
 */
record Ceiling(List<Limit> rounds) {
  double rps() {
    return rounds.stream().mapToDouble(Limit::rps).average().orElseThrow();
  }

  /** Names what sets it, as in "CPU", or "CPU or threads" where the rounds differ. */
  String bottleneck() {
    return rounds.stream().map(Limit::bottleneck).distinct().collect(joining(" or "));
  }

  boolean always(Limit.Kind kind) {
    return rounds.stream().allMatch(limit -> limit.kind() == kind);
  }

  boolean sometimes(Limit.Kind kind) {
    return rounds.stream().anyMatch(limit -> limit.kind() == kind);
  }

  boolean sizedBy(String option) {
    return rounds.stream().anyMatch(limit -> option.equals(limit.option()));
  }
}

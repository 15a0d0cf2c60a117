package cbench.reports.analysis;

import static java.util.stream.Collectors.joining;

import cbench.results.Limit;
import java.util.List;

/** The limits in theory of a cell's one or more rounds, each of which drew its own requests. */
public record MeanLimit(List<Limit> rounds) {
  public double rps() {
    return rounds.stream().mapToDouble(Limit::rps).average().orElseThrow();
  }

  /** Names what sets it, as in "CPU", or "CPU or threads" where the rounds differ. */
  public String bottleneck() {
    return rounds.stream().map(Limit::bottleneck).distinct().collect(joining(" or "));
  }

  public boolean always(Limit.Kind kind) {
    return rounds.stream().allMatch(limit -> limit.kind() == kind);
  }

  public boolean sometimes(Limit.Kind kind) {
    return rounds.stream().anyMatch(limit -> limit.kind() == kind);
  }
}

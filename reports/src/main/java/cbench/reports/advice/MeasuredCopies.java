package cbench.reports.advice;

import cbench.reports.analysis.Cell;
import cbench.results.Limit;
import cbench.results.Sizing;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Numbers;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Sizes a contender that no simulation describes, as copies of the server whose capacity was found.
 */
record MeasuredCopies(Cell cell, double wantedRps) {
  /** Returns nothing if it met the target at no rate. */
  static Optional<MeasuredCopies> of(Cell cell, double wantedRps) {
    return Optional.of(new MeasuredCopies(cell, wantedRps)).filter(copies -> copies.capacity() > 0);
  }

  long instances() {
    return (long) Math.ceil(wantedRps * Sizing.HEADROOM / capacity() - 1e-9);
  }

  private double capacity() {
    return Objects.requireNonNullElse(cell.figure(Metric.CAPACITY, null), 0.0);
  }

  List<String> sentences() {
    long copies = instances();
    var sentences = new ArrayList<String>();
    sentences.add(
        "%s needs %s as the scenario gives it, each with a capacity of %s."
            .formatted(
                cell.contender(),
                Numbers.count(copies, "instance")
                    + (cell.harnessGaveOut() && copies > 1 ? " or fewer" : ""),
                cell.text(Metric.CAPACITY, null)));
    if (copies > 1) {
      sentences.add(
          shared()
              .map(
                  limit ->
                      "The limit set by %s is %s. If the instances share that, more of them will not help."
                          .formatted(limit.bottleneck(), Unit.PER_SECOND.format(limit.rps())))
              .orElse(
                  "It had its database and backends to itself. What the instances share may give out first."));
    }
    double left = (copies - 1) * capacity();
    sentences.add(
        copies == 1
            ? "If that one instance is lost, nothing is served."
            : "If one instance is lost, the others can serve %s. %s"
                .formatted(
                    Unit.PER_SECOND.format(left),
                    left >= wantedRps
                        ? "That is enough."
                        : "Run " + (copies + 1) + " to survive that."));
    return sentences;
  }

  /**
   * Finds a limit of a backend or the lock that lies below the rate. Each instance has its own
   * pools.
   */
  private Optional<Limit> shared() {
    return cell.rounds().stream()
        .flatMap(m -> Stream.ofNullable(m.limit()))
        .flatMap(
            limit -> Stream.ofNullable(limit.kind() == Limit.Kind.SHARED ? limit : limit.shared()))
        .filter(limit -> limit.option() == null && limit.rps() < wantedRps * Sizing.HEADROOM)
        .min(Comparator.comparingDouble(Limit::rps));
  }
}

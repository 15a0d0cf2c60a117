package cbench.reports.analysis;

import cbench.results.Measurement;
import java.util.List;
import java.util.Objects;

/** Decides whether a server keeps up with an open loop. */
public final class Backlog {
  /** The share of requests that a server which keeps up may still turn away. */
  private static final double FEW = 0.01;

  private Backlog() {}

  /**
   * A server keeps up unless its backlog grows, or it is rid of the backlog by refusals and
   * timeouts. An error counts as an answer, because it says nothing about the load.
   */
  static boolean keepsUp(Measurement m) {
    return !sheds(m) && m.requests().unanswered() <= FEW * m.requests().scheduled() && !grew(m);
  }

  static boolean sheds(Measurement m) {
    return Objects.requireNonNull(m.part(null)).refused() > FEW * m.requests().scheduled();
  }

  /**
   * Returns whether the backlog grew. Chance leaves even a fully used server fewer than the square
   * root of its requests behind. A server must end further behind than that, and its median latency
   * must have risen to match, which rules out a pause near the end.
   */
  public static boolean grew(Measurement m) {
    long scheduled = m.requests().scheduled();
    double chance = Math.sqrt((double) scheduled);
    double answered = Objects.requireNonNullElse(m.throughputRps(), 0.0) * m.durationS();
    if (scheduled - m.requests().failed() - answered <= chance) {
      return false;
    }
    List<Double> medians =
        m.timeline().stream().map(Measurement.Moment::p50Ms).filter(Objects::nonNull).toList();
    int third = medians.size() / 3;
    if (third == 0) {
      return true;
    }
    double riseMs =
        median(medians.subList(medians.size() - third, medians.size()))
            - median(medians.subList(0, third));
    return riseMs / 1e3 * scheduled / m.durationS() > chance / 3;
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}

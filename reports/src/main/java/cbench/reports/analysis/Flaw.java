package cbench.reports.analysis;

import cbench.reports.stats.Interval;
import cbench.results.metrics.Metric;

/**
 * Something that flatters a contender's figures at one load point. {@link Soundness} finds it.
 *
 * @param why a clause about the contender: "100.0% of its export requests failed"
 */
public record Flaw(Kind kind, String why) {
  /** The kinds of flaw, from the gravest to the least grave. */
  public enum Kind {
    FAILED_TRIAL("a trial failed"),
    FAILING("fails requests"),
    REDIRECTING("redirects requests"),
    ANSWERS_EARLY("answers before it works");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    /** Returns a few words to stand beside the contender's name. */
    public String label() {
      return label;
    }
  }

  /** Whether the contender gets no place in a ranking on this metric. */
  boolean barsPlace(Metric metric) {
    return kind == Kind.ANSWERS_EARLY ? metric.ofAnswers() : !metric.countsRequests();
  }

  /**
   * Whether the figure may be better than it would be had all the work been done. An early answer
   * is timed truly, and the time to recover takes failures into account.
   */
  public boolean flatters(Metric metric) {
    return barsPlace(metric) && kind != Kind.ANSWERS_EARLY && metric != Metric.RECOVERY;
  }

  /** Turns a reading that this flaw flatters into a bound: the truth may be any amount worse. */
  Interval weaken(Interval reading, Metric metric) {
    return flatters(metric) ? RoundReading.oneSided(reading, metric, false) : reading;
  }
}

package cbench.reports.analysis;

import cbench.reports.analysis.Verdict.Status;
import cbench.reports.page.English;
import cbench.reports.stats.Interval;
import cbench.reports.stats.Interval.Position;
import cbench.reports.stats.Sample;
import cbench.results.Claim;
import cbench.results.Claim.Selector;
import cbench.results.Measurement.Counts;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges a run's claims from the intervals over its valid rounds. */
public final class ClaimJudge {
  private ClaimJudge() {}

  /** One verdict per claim, in order. */
  public static List<Verdict> of(Results results) {
    return of(new MeasuredRun(results));
  }

  public static List<Verdict> of(MeasuredRun run) {
    return run.results().design().claims().stream().map(claim -> judge(run, claim)).toList();
  }

  public static Verdict judge(MeasuredRun run, Claim claim) {
    Metric metric = Metric.named(claim.metric()).orElse(null);
    if (metric == null) {
      return unmeasured(claim, "There is no metric called " + claim.metric() + ".");
    }
    List<Selector> sides = claim.sides();
    for (Selector side : sides) {
      String gap = gap(run, metric, side);
      if (gap != null) {
        return unmeasured(claim, gap);
      }
    }
    List<Cell> cells = sides.stream().map(side -> run.find(side).orElseThrow()).toList();
    if (metric.isLatency()
        && !cells.getFirst().equals(cells.getLast())
        && cells.stream().allMatch(cell -> cell.point().atCapacity())) {
      return unmeasured(
          claim,
          "At capacity each side runs at a rate of its own, so their latencies can't be compared: claim it at one rate.");
    }
    Sample sample = cells.getFirst().sample(metric, claim.subject().request());
    if (claim.over() != null) {
      Sample denominator = cells.getLast().sample(metric, claim.over().request());
      if (!denominator.positive()) {
        return unmeasured(
            claim,
            "There is no ratio: "
                + ClaimText.figure(metric, claim.over())
                + " was not above 0 in every round.");
      }
      sample = sample.with(denominator, ClaimJudge::ratio);
      if (sample.isEmpty()) {
        return new Verdict(
            claim,
            Status.UNDECIDED,
            null,
            0,
            "No round has a valid measurement of both sides.",
            true);
      }
    }
    return weigh(claim, metric, cells, sample);
  }

  /** Why one side of a claim has no figure, or null if it has. */
  private static @Nullable String gap(MeasuredRun run, Metric metric, Selector side) {
    Cell cell = run.find(side).orElse(null);
    String where = side.contender() + " " + LoadPoint.of(side).phrase();
    if (cell == null) {
      return "There is no valid measurement of " + where + ".";
    }
    if (cell.rounds().stream()
        .anyMatch(m -> m.requests().scheduled() > 0 && m.requests().ok() == 0)) {
      return "In at least one round nothing was answered by " + where + ".";
    }
    if (side.request() != null && !metric.perRequestKind()) {
      return English.capital(metric.label()) + " is not measured for one kind of request.";
    }
    if (!cell.resolves(metric, side.request())) {
      return "A round has fewer than ten samples beyond "
          + ClaimText.figure(metric, side)
          + ": measure for longer.";
    }
    return cell.sample(metric, side.request()).isEmpty()
        ? English.capital(ClaimText.figure(metric, side)) + " was not measured."
        : null;
  }

  private static Verdict weigh(Claim claim, Metric metric, List<Cell> cells, Sample sample) {
    Interval measured =
        claim.over() == null ? Cell.estimate(metric, sample) : sample.geometricMean();
    String figure = ClaimText.measured(claim, metric, measured, sample.size(), cells);
    Status outcome = Status.UNDECIDED;
    boolean more = false;
    String obstacle = "";
    Position position = position(claim, measured);
    if (sample.size() < 2) {
      obstacle = " One round decides nothing.";
      more = true;
    } else if (position == Position.BELOW || position == Position.ABOVE) {
      outcome = Status.REFUTED;
    } else if (failuresMissTarget(claim, metric, cells.getFirst())) {
      outcome = Status.REFUTED;
      obstacle = " That leaves out too many failed requests, and they miss every latency target.";
    } else if (flaws(cells).anyMatch(flaw -> flaw.kind() == Flaw.Kind.FAILED_TRIAL)) {
      obstacle = " A trial failed, and the rounds that survived can't vouch for it.";
    } else if (position == Position.INSIDE) {
      outcome = Status.HOLDS;
    } else if (position(claim, sample.average()) == Position.ACROSS) {
      obstacle = blur(metric, cells);
    } else {
      obstacle = " The interval reaches across the bound.";
      more = true;
    }
    return new Verdict(claim, outcome, measured, sample.size(), figure + obstacle, more);
  }

  private static Stream<Flaw> flaws(List<Cell> cells) {
    return cells.stream().flatMap(cell -> cell.flaw().stream());
  }

  private static Interval ratio(Interval above, Interval below) {
    // Only memory growth can be negative, and its readings are exact or unbounded.
    return above.value() >= 0
        ? above.over(below)
        : above.bounded() && below.bounded()
            ? Interval.exactly(above.value() / below.value())
            : Interval.unbounded(above.value() / below.value());
  }

  private static Position position(Claim claim, Interval interval) {
    return interval.against(claim.lowest(), claim.highest());
  }

  /** Whether in every round more requests failed than a bounded percentile has room for. */
  private static boolean failuresMissTarget(Claim claim, Metric metric, Cell cell) {
    Double percentile = metric.percentile();
    if (percentile == null
        || claim.over() != null
        || claim.atMost() == null
        || cell.harnessBound()) {
      return false;
    }
    return cell.rounds().stream()
        .map(m -> m.part(claim.subject().request()))
        .allMatch(
            part -> {
              Counts counts = part == null ? Counts.NONE : part.requests();
              return 100.0 * counts.failed() > (100 - percentile) * counts.scheduled();
            });
  }

  /** What keeps even a single round's reading from lying on one side of the bound. */
  private static String blur(Metric metric, List<Cell> cells) {
    for (Cell cell : cells) {
      Flaw flaw = cell.flaw().filter(found -> found.flatters(metric)).orElse(null);
      if (flaw != null) {
        return " The figure flatters " + cell.contender() + ": " + flaw.why() + ".";
      }
      String handicap = cell.handicap().orElse(null);
      if (handicap != null) {
        return " But " + cell.contender() + " may do better: " + handicap + ".";
      }
    }
    if (cells.stream().anyMatch(Cell::harnessBound)) {
      return " The harness was at its own limit, so the figure may not be the server's.";
    }
    if (cells.stream().anyMatch(cell -> cell.openRounds(metric) > 0)) {
      return metric == Metric.RECOVERY ? " Measure for longer after the burst or stall." : "";
    }
    if (metric == Metric.FAILED_PCT) {
      return " Users who wait for a timeout send nothing meanwhile, so the share is a lower bound.";
    }
    if (!metric.isLatency()) {
      return " The search for the capacity ended too coarse for this bound.";
    }
    return cells.stream().anyMatch(cell -> cell.pooled(null).counts().notOk() > 0)
        ? " Requests that failed, timed out or were never sent make the latency only a lower bound."
        : " The driver's whole milliseconds are too coarse for this bound.";
  }

  private static Verdict unmeasured(Claim claim, String why) {
    return new Verdict(claim, Status.UNDECIDED, null, 0, why, false);
  }
}

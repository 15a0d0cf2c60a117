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
import org.jspecify.annotations.Nullable;

/**
 * Judges a run's claims from the intervals over its valid rounds. A verdict is wrong at most once
 * in 20: the 95% interval of the planned rounds takes half of that risk, and each round that may be
 * added takes an equal part of the other half.
 */
public final class ClaimJudge {
  public static final int MOST_ADDED_ROUNDS = 5;

  private static final double ADDED_ROUND_RISK = Sample.RISK / MOST_ADDED_ROUNDS;

  private ClaimJudge() {}

  /** Returns one verdict for each claim, in the scenario's order. */
  public static List<Verdict> of(Results results) {
    return of(new MeasuredRun(results));
  }

  public static List<Verdict> of(MeasuredRun run) {
    return run.design().claims().stream().map(claim -> judge(run, claim)).toList();
  }

  public static Verdict judge(MeasuredRun run, Claim claim) {
    Metric metric = Metric.named(claim.metric()).orElse(null);
    if (metric == null) {
      return unmeasured(claim, "There is no metric called " + claim.metric() + ".");
    }
    List<Selector> sides = claim.sides();
    for (Selector side : sides) {
      String missing = missing(run, metric, side);
      if (missing != null) {
        return unmeasured(claim, missing);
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
        String figure = ClaimText.figure(metric, claim.over());
        return unmeasured(
            claim, "There is no ratio: " + figure + " was not above 0 in every round.");
      }
      sample = sample.with(denominator, ClaimJudge::ratio);
      if (sample.isEmpty()) {
        String why = "No round has a valid measurement of both sides.";
        return new Verdict(claim, Status.UNDECIDED, null, 0, why, true);
      }
    }
    boolean added = sample.rounds().lastKey() > run.design().rounds();
    return decide(claim, metric, cells, added ? sample.withRisk(ADDED_ROUND_RISK) : sample);
  }

  /** Says why one side of a claim has no figure, or returns null if it has one. */
  private static @Nullable String missing(MeasuredRun run, Metric metric, Selector side) {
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
    String figure = ClaimText.figure(metric, side);
    if (!cell.resolves(metric, side.request())) {
      return "A round has fewer than ten samples beyond " + figure + ": measure for longer.";
    }
    boolean measured = !cell.sample(metric, side.request()).isEmpty();
    return measured ? null : English.capital(figure) + " was not measured.";
  }

  private static Verdict decide(Claim claim, Metric metric, List<Cell> cells, Sample sample) {
    Interval measured =
        claim.over() == null ? Cell.estimate(metric, sample) : sample.geometricMean();
    String figure = ClaimText.measured(claim, metric, measured, sample, cells);
    Status status = Status.UNDECIDED;
    boolean moreRoundsHelp = false;
    String obstacle = "";
    Position position = measured.against(claim.lowest(), claim.highest());
    if (sample.size() < 2) {
      obstacle = " One round decides nothing.";
      moreRoundsHelp = true;
    } else if (position == Position.BELOW || position == Position.ABOVE) {
      status = Status.REFUTED;
    } else if (failuresMissTarget(claim, metric, cells.getFirst())) {
      status = Status.REFUTED;
      obstacle =
          " Too many requests failed for this percentile, and a failed request misses every latency target.";
    } else if (cells.stream().anyMatch(ClaimJudge::hadFailedTrial)) {
      obstacle = " A trial failed, so the remaining rounds can't confirm the claim.";
    } else if (position == Position.INSIDE) {
      status = Status.HOLDS;
    } else if (sample.average().against(claim.lowest(), claim.highest()) == Position.ACROSS) {
      obstacle = whyImprecise(metric, cells);
    } else {
      obstacle = " The interval reaches across the bound.";
      moreRoundsHelp = true;
    }
    return new Verdict(claim, status, measured, sample.size(), figure + obstacle, moreRoundsHelp);
  }

  private static boolean hadFailedTrial(Cell cell) {
    return cell.flaw().filter(flaw -> flaw.kind() == Flaw.Kind.FAILED_TRIAL).isPresent();
  }

  private static Interval ratio(Interval above, Interval below) {
    // Only memory growth can be negative, and its readings are exact or unbounded.
    return above.value() >= 0
        ? above.over(below)
        : above.bounded() && below.bounded()
            ? Interval.exactly(above.value() / below.value())
            : Interval.unbounded(above.value() / below.value());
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
        .map(part -> part == null ? Counts.NONE : part.requests())
        .allMatch(counts -> 100.0 * counts.failed() > (100 - percentile) * counts.scheduled());
  }

  /** Says what keeps even a single round's reading from lying on one side of the bound. */
  private static String whyImprecise(Metric metric, List<Cell> cells) {
    for (Cell cell : cells) {
      Flaw flaw = cell.flaw().filter(found -> found.flatters(metric)).orElse(null);
      if (flaw != null) {
        return " The figure flatters " + cell.contender() + ": " + flaw.why() + ".";
      }
      if (cell.handicap().isPresent()) {
        return cell.mayDoBetter().orElseThrow();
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
      return " The search did not find the capacity precisely enough for this bound.";
    }
    return cells.stream().anyMatch(cell -> cell.counts().notOk() > 0)
        ? " Requests that failed, timed out or were never sent make the latency only a lower bound."
        : " The driver's whole milliseconds are too coarse for this bound.";
  }

  private static Verdict unmeasured(Claim claim, String why) {
    return new Verdict(claim, Status.UNDECIDED, null, 0, why, false);
  }
}

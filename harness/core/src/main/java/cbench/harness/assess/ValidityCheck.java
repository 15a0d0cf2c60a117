package cbench.harness.assess;

import static java.util.Objects.requireNonNull;

import cbench.harness.work.RequestMix;
import cbench.results.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds what makes a measurement invalid. An overloaded server is a finding, so no bound here is
 * one that a contender can break. Each is loose enough for a machine that stalls for a few
 * milliseconds.
 */
final class ValidityCheck {
  private static final double MOST_STALL_MS = 100;
  private static final double MOST_P99_LATENESS_MS = 10;

  /** A busy server can keep the harness off a core that they share for a long time. */
  private static final double MOST_SHARED_STALL_MS = 400;

  private static final double MOST_NEW_FOREIGN_PCT = 3;

  /** Steal is counted in steps of 10 ms, and one step must not spoil a very short measurement. */
  private static final long LEAST_BURST_NANOS = 30_000_000;

  private ValidityCheck() {}

  static List<String> problems(
      MeasurementContext context, Observation seen, Measurement.@Nullable Cpu cpu) {
    var problems = new ArrayList<>(seen.tally().faults());
    AnswerAudit.fault(seen).ifPresent(problems::add);
    problems.addAll(TheoreticalLimit.impossibilities(context, seen));
    double stallMs = seen.tally().longestStallNanos() / 1e6;
    if (stallMs > (context.shared() ? MOST_SHARED_STALL_MS : MOST_STALL_MS)) {
      problems.add("the generator stalled for " + Math.round(stallMs) + " ms");
    }
    if (context.shared()) {
      return problems;
    }
    // A harness at its own limit is always late. That gets a caution, and a repeat won't help.
    if (!CautionCheck.harnessBound(seen)) {
      late("the generator sent", seen.tally().sendLag()).ifPresent(problems::add);
      if (seen.backend() != null) {
        late("the backend answered", seen.backend().lateness()).ifPresent(problems::add);
      }
    }
    RequestMix mix = seen.spec().target().mix();
    boolean caused = mix != null && mix.causesForeignLoad();
    Double foreign = cpu == null || caused ? null : cpu.foreignPct();
    if (foreign != null
        && requireNonNull(requireNonNull(seen.usage()).foreignNanos()) > LEAST_BURST_NANOS
        && !steady(foreign, context)) {
      problems.add(
          String.format(Locale.ROOT, "other processes took %.1f%% of the server's cores", foreign));
    }
    return problems;
  }

  /** Foreign load is steady if it was there before the run, or if earlier attempts met it too. */
  private static boolean steady(double foreignPct, MeasurementContext context) {
    double earlier = context.earlierForeignPct();
    return foreignPct <= MOST_NEW_FOREIGN_PCT + 1.5 * context.ambientPct()
        || Math.abs(foreignPct - earlier) <= 1 + earlier / 2;
  }

  private static Optional<String> late(String who, String histogram) {
    Double p99Us = Assessment.micros(histogram, 99);
    return Optional.ofNullable(p99Us)
        .filter(us -> us > MOST_P99_LATENESS_MS * 1e3)
        .map(us -> who + " one request in 100 at least " + Math.round(us / 1e3) + " ms late");
  }
}

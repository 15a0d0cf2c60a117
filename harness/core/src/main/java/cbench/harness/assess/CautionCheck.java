package cbench.harness.assess;

import static java.util.Objects.requireNonNull;

import cbench.harness.probe.Usage;
import cbench.harness.work.RequestMix;
import cbench.results.Measurement;
import cbench.results.Measurement.Caution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what weakens a measurement without making it worthless. */
final class CautionCheck {
  private static final double MOST_BUSY_PCT = 90;
  private static final double MOST_COLLECTING_SHARE = 0.1;

  /** A JVM's own threads may take this share of a core's time without a caution. */
  private static final double NEGLIGIBLE_SHARE = 0.02;

  private static final double MOST_FOREIGN_PCT = 2;

  private static final double HEAVY_FOREIGN_PCT = 10;

  private static final double MOST_DRIFT = 1.5;

  private CautionCheck() {}

  static List<Caution> of(
      MeasurementContext context,
      Observation seen,
      Measurement.@Nullable Cpu cpu,
      List<Measurement.Moment> timeline) {
    var cautions = new ArrayList<>(context.cautions());
    Deadlock.of(seen).ifPresent(what -> cautions.add(new Caution(Caution.Kind.DEADLOCK, what)));
    if (harnessBound(seen)) {
      cautions.add(
          caution(
              Caution.Kind.HARNESS_BOUND,
              "the harness was %.0f%% busy, so the server may be faster than shown",
              busyPct(seen)));
    }
    Usage usage = seen.usage();
    if (usage != null && usage.compilerNanos() > NEGLIGIBLE_SHARE * usage.wallNanos()) {
      cautions.add(
          caution(
              Caution.Kind.COMPILING,
              "the server's JIT compiler was still at work, for %.0f ms",
              usage.compilerNanos() / 1e6));
    }
    Long collector = usage == null ? null : usage.collectorNanos();
    if (usage != null
        && collector != null
        && collector > MOST_COLLECTING_SHARE * usage.cpuNanos()
        && collector > NEGLIGIBLE_SHARE * usage.wallNanos()) {
      cautions.add(
          caution(
              Caution.Kind.COLLECTING,
              "it took %.0f%% of the server's CPU time",
              100.0 * collector / usage.cpuNanos()));
    }
    Double foreign = cpu == null ? null : cpu.foreignPct();
    if (foreign != null && foreign > MOST_FOREIGN_PCT && !context.shared()) {
      cautions.add(
          caution(
              unrelatedPct(foreign, context, seen) > HEAVY_FOREIGN_PCT
                  ? Caution.Kind.CONTENDED
                  : Caution.Kind.FOREIGN_LOAD,
              "other processes took %.1f%% of the server's cores",
              foreign));
    }
    // Bursts and stalls are meant to move latency.
    if (!seen.spec().timing().fine()) {
      drift(timeline).ifPresent(cautions::add);
    }
    return cautions;
  }

  /**
   * Returns the part of the foreign load that the server cannot have caused, as it might through
   * its database. That is the load from before the run, plus the hypervisor's steal unless the
   * requests themselves cause steal.
   */
  private static double unrelatedPct(
      double foreignPct, MeasurementContext context, Observation seen) {
    Usage usage = requireNonNull(seen.usage());
    RequestMix mix = seen.spec().target().mix();
    double stolenPct =
        mix != null && mix.causesForeignLoad()
            ? 0
            : 100.0 * usage.stolenNanos() / usage.wallNanos() / requireNonNull(context.cores());
    return Math.min(foreignPct, context.ambientPct() + stolenPct);
  }

  static double busyPct(Observation seen) {
    return Math.max(seen.tally().busyPct(), seen.backend() == null ? 0 : seen.backend().busyPct());
  }

  static boolean harnessBound(Observation seen) {
    return busyPct(seen) > MOST_BUSY_PCT;
  }

  /** Latency drifts if every median of the last third lies far from every one of the first. */
  private static Optional<Caution> drift(List<Measurement.Moment> timeline) {
    double[] medians =
        timeline.stream()
            .filter(m -> m.p50Ms() != null)
            .mapToDouble(m -> requireNonNull(m.p50Ms()))
            .toArray();
    int third = medians.length / 3;
    if (third < 3) {
      return Optional.empty();
    }
    var early = Arrays.stream(medians, 0, third).summaryStatistics();
    var late = Arrays.stream(medians, medians.length - third, medians.length).summaryStatistics();
    return late.getMin() > MOST_DRIFT * early.getMax()
            || early.getMin() > MOST_DRIFT * late.getMax()
        ? Optional.of(
            caution(
                Caution.Kind.DRIFTING,
                "median latency went from %.1f to %.1f ms, so it depends on the duration",
                early.getAverage(),
                late.getAverage()))
        : Optional.empty();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private static Caution caution(Caution.Kind kind, String format, Object... figures) {
    return new Caution(kind, String.format(Locale.ROOT, format, figures));
  }
}

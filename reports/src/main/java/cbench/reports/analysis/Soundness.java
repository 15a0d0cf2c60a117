package cbench.reports.analysis;

import cbench.results.Failure;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.Measurement.Part;
import cbench.results.Responses;
import cbench.results.metrics.Unit;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a contender did the work that it was measured on. Every ranking, claim,
 * comparison and tracker reads its figures through a {@link Cell}, which carries this decision.
 */
public final class Soundness {
  /** Leaving out this share of any kind of request moves no figure past its tie band. */
  private static final double NEGLIGIBLE = 0.01;

  private static final int NOT_MODIFIED = 304;
  private static final int BAD_GATEWAY = 502;

  private Soundness() {}

  /**
   * The gravest flaw of one contender's rounds at a load point, if they have one.
   *
   * @param all the rounds of every contender there
   */
  static Optional<Flaw> flaw(
      List<Measurement> rounds, Collection<List<Measurement>> all, List<Failure> failures) {
    return failedTrial(rounds.getFirst(), failures)
        .or(
            () ->
                // A search counts failures against a rate, and may end on a probe that missed.
                failingWork(rounds)
                    .filter(_ -> rounds.getFirst().capacity() == null)
                    .map(why -> new Flaw(Flaw.Kind.FAILING, why)))
        .or(() -> redirects(rounds, all))
        .or(() -> earlyAnswers(rounds, all));
  }

  /** Says which work was left undone, if that is enough to flatter the rest. */
  public static Optional<String> failingWork(List<Measurement> rounds) {
    double stuck = rounds.stream().mapToDouble(Soundness::stuckShare).average().orElseThrow();
    if (stuck > NEGLIGIBLE) {
      return Optional.of(
          "its users spent %s of their time on requests that got no answer"
              .formatted(Unit.FRACTION.format(stuck)));
    }
    List<String> kinds = kinds(rounds);
    for (String kind : kinds) {
      double scheduled = sum(rounds, kind, part -> (double) part.requests().scheduled());
      double unexcused =
          rounds.stream().mapToDouble(m -> unexcused(m, m.part(kind))).sum() - shed(rounds, kind);
      if (unexcused > NEGLIGIBLE * scheduled) {
        return Optional.of(
            "%s of its %srequests got no correct answer"
                .formatted(
                    Unit.FRACTION.format(
                        sum(rounds, kind, part -> (double) part.requests().notOk()) / scheduled),
                    kinds.size() > 1 ? kind + " " : ""));
      }
    }
    return Optional.empty();
  }

  /**
   * The share of a closed loop's time that its users spent on requests without an answer. A stuck
   * user sends nothing more, so the count of such requests understates them. It is 0 for an open
   * loop.
   */
  public static double stuckShare(Measurement m) {

    Measurement.Latency latency = m.latencyMs();
    if (!(m.load() instanceof Load.Users users) || latency == null) {
      return 0;
    }
    // Those requests were recorded at the time that they had waited, which is the longest of all.
    double windowsEach = Math.min(1, latency.max() / 1e3 / m.durationS());
    return Math.min(1, m.requests().unanswered() * windowsEach / users.count());
  }

  /**
   * The scenario's own injected errors strike blindly. In an open loop a timeout spares the server
   * no work, and is already in the latency; in a closed loop it frees a user for cheaper requests.
   */
  private static double unexcused(Measurement m, @Nullable Part part) {
    if (part == null) {
      return 0;
    }
    Counts counts = part.requests();
    Responses responses = part.responses();
    long injected =
        responses == null || Objects.requireNonNullElse(m.harness().injectedErrors(), 0L) == 0
            ? 0
            : responses.count(status -> status == BAD_GATEWAY);
    return (double)
        ((m.load() instanceof Load.Users ? counts.notOk() : counts.failed()) - injected);
  }

  /**
   * The refusals of a kind that are plain load shedding: in an open loop, up to the share of all
   * requests that was refused, plus three standard errors.
   */
  private static double shed(List<Measurement> rounds, String kind) {
    if (rounds.getFirst().load() instanceof Load.Users) {
      return 0;
    }
    ToDoubleFunction<Part> refused = part -> (double) part.refused();
    ToDoubleFunction<Part> scheduled = part -> (double) part.requests().scheduled();
    double share = sum(rounds, null, refused) / Math.max(1, sum(rounds, null, scheduled));
    double expected = share * sum(rounds, kind, scheduled);
    return Math.min(sum(rounds, kind, refused), expected + 3 * Math.sqrt(expected * (1 - share)));
  }

  private static Optional<Flaw> failedTrial(Measurement m, List<Failure> failures) {
    return failures.stream()
        .filter(f -> f.contender().equals(m.contender()) && f.variables().equals(m.variables()))
        .findFirst()
        .map(_ -> new Flaw(Flaw.Kind.FAILED_TRIAL, "one of its trials failed"));
  }

  private static Optional<Flaw> redirects(
      List<Measurement> rounds, Collection<List<Measurement>> all) {
    for (String kind : kinds(rounds)) {
      double share = shareWith(rounds, kind, Soundness::isRedirect);
      if (share > NEGLIGIBLE
          && all.stream()
              .anyMatch(
                  other -> shareWith(other, kind, status -> status / 100 == 2) > 1 - share / 2)) {
        return Optional.of(
            new Flaw(
                Flaw.Kind.REDIRECTING,
                "it redirected %s of the %s requests, which another contender served"
                    .formatted(Unit.FRACTION.format(share), kind)));
      }
    }
    return Optional.empty();
  }

  private static Optional<Flaw> earlyAnswers(
      List<Measurement> rounds, Collection<List<Measurement>> all) {
    var jobs = rounds.stream().flatMap(m -> Stream.ofNullable(m.jobs())).toList();
    return jobs.isEmpty() || all.stream().allMatch(other -> other.getFirst().jobs() != null)
        ? Optional.empty()
        : Optional.of(
            new Flaw(
                Flaw.Kind.ANSWERS_EARLY,
                "it answers before the work is done, and its median job took "
                    + Unit.MILLISECONDS.format(
                        jobs.stream()
                            .mapToDouble(Measurement.Jobs::p50Ms)
                            .average()
                            .orElseThrow())));
  }

  /** The share of the responses to a kind of request that had such a status; NaN without any. */
  private static double shareWith(List<Measurement> rounds, String kind, IntPredicate status) {
    return responses(rounds, kind, status) / responses(rounds, kind, _ -> true);
  }

  public static boolean isRedirect(int status) {
    return status / 100 == 3 && status != NOT_MODIFIED;
  }

  /** Whether most responses sent the client elsewhere, where it did not go. */
  public static boolean mostlyRedirects(List<Measurement> rounds) {
    return kinds(rounds).stream()
        .anyMatch(kind -> shareWith(rounds, kind, Soundness::isRedirect) > 0.5);
  }

  private static double responses(List<Measurement> rounds, String kind, IntPredicate status) {
    return sum(
        rounds,
        kind,
        part -> part.responses() == null ? 0 : (double) part.responses().count(status));
  }

  private static List<String> kinds(List<Measurement> rounds) {
    return rounds.getFirst().byRequest().keySet().stream().sorted().toList();
  }

  private static double sum(
      List<Measurement> rounds, @Nullable String kind, ToDoubleFunction<Part> figure) {
    return rounds.stream().flatMap(m -> Stream.ofNullable(m.part(kind))).mapToDouble(figure).sum();
  }
}

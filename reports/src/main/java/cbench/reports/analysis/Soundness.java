package cbench.reports.analysis;

import cbench.results.Failure;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.Measurement.Part;
import cbench.results.Responses;
import cbench.results.Results;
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
   * Returns the gravest flaw of one contender's rounds at a load point, or null if they have none.
   *
   * @param all the rounds of every contender at that point
   */
  static @Nullable Flaw flaw(
      List<Measurement> rounds, Collection<List<Measurement>> all, Results results) {
    Measurement first = rounds.getFirst();
    for (Failure failure : results.failures()) {
      if (failure.contender().equals(first.contender())
          && failure.variables().equals(first.variables())) {
        return new Flaw(Flaw.Kind.FAILED_TRIAL, "one of its trials failed");
      }
    }
    // A search counts failures against a rate, and may end on a probe that missed.
    Optional<String> failing = first.capacity() == null ? failingWork(rounds) : Optional.empty();
    return failing
        .map(why -> new Flaw(Flaw.Kind.FAILING, why))
        .or(() -> redirects(rounds, all).map(why -> new Flaw(Flaw.Kind.REDIRECTING, why)))
        .or(() -> earlyAnswers(rounds, all).map(why -> new Flaw(Flaw.Kind.ANSWERS_EARLY, why)))
        .orElse(null);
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
        double notOk = sum(rounds, kind, part -> (double) part.requests().notOk());
        String share = Unit.FRACTION.format(notOk / scheduled);
        String requests = kinds.size() > 1 ? kind + " requests" : "requests";
        return Optional.of(share + " of its " + requests + " got no correct answer");
      }
    }
    return Optional.empty();
  }

  /**
   * Returns the share of a closed loop's time that its users spent on requests without an answer,
   * or 0 for an open loop. A stuck user sends nothing more, so counting such requests understates
   * them.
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
   * Counts the requests whose failure may have spared the server work. Injected errors strike at
   * random, so they don't count. A timeout counts only in a closed loop, where it frees a user for
   * cheaper requests; in an open loop it is already in the latency.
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
   * Counts the refusals of a kind that are plain load shedding. In an open loop, they are those up
   * to the share of all requests that was refused, plus three standard errors.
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

  private static Optional<String> redirects(
      List<Measurement> rounds, Collection<List<Measurement>> all) {
    for (String kind : kinds(rounds)) {
      double share = shareWith(rounds, kind, Soundness::isRedirect);
      var served = all.stream().map(other -> shareWith(other, kind, status -> status / 100 == 2));
      if (share > NEGLIGIBLE && served.anyMatch(other -> other > 1 - share / 2)) {
        return Optional.of(
            "it redirected %s of the %s requests, which another contender served"
                .formatted(Unit.FRACTION.format(share), kind));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> earlyAnswers(
      List<Measurement> rounds, Collection<List<Measurement>> all) {
    var jobs = rounds.stream().flatMap(m -> Stream.ofNullable(m.jobs())).toList();
    if (jobs.isEmpty() || all.stream().allMatch(other -> other.getFirst().jobs() != null)) {
      return Optional.empty();
    }
    double ms = jobs.stream().mapToDouble(Measurement.Jobs::p50Ms).average().orElseThrow();
    String took = Unit.MILLISECONDS.format(ms);
    return Optional.of("it answers before the work is done, and its median job took " + took);
  }

  /** Returns the share of a kind's responses that had such a status, or NaN if none came. */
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

package cbench.harness.assess;

import cbench.api.Step;
import cbench.harness.backend.Backend;
import cbench.harness.load.Tally;
import cbench.harness.work.RequestMix;
import cbench.results.metrics.Numbers;
import java.util.Optional;

/** Checks that a server really did what it was asked. */
public final class AnswerAudit {
  private AnswerAudit() {}

  /** Returns the reason to disqualify the contender, if there is one. */
  public static Optional<String> fault(Observation seen) {
    Tally tally = seen.tally();
    Tally.Span span = tally.span();
    if (tally.wrongAnswer() != null) {
      return Optional.of("wrong answer: " + tally.wrongAnswer());
    }
    if (Deadlock.of(seen).isPresent()) {
      // That is a finding about the scenario, and no fault of the server's.
      return Optional.empty();
    }
    if (span.ok() == 0 && span.failed() + span.lost() > RequestAccounting.injected(seen)) {
      return Optional.of(
          span.failed() == 0
              ? "no request was answered: " + Numbers.count(span.lost(), "request") + " timed out"
              : "every request failed: " + Assessment.errors(tally) + statusHint(seen));
    }
    Backend.Account backend = seen.backend();
    JobAccount jobs = seen.jobs();
    if (jobs != null && backend != null && backend.errors() > 0) {
      // Its jobs failed after they were acknowledged, so the counts can't be checked.
      return Optional.empty();
    }
    Optional<String> calls = backend == null ? Optional.empty() : calls(seen, backend);
    if (calls.isEmpty()
        && jobs != null
        && doubtful(span) == 0
        && (jobs.done() != span.ok() || jobs.sum() != span.answerSum())) {
      return Optional.of(
          "it took %d jobs, but its %d results do not add up to theirs"
              .formatted(span.ok(), jobs.done()));
    }
    return calls;
  }

  private static String statusHint(Observation seen) {
    RequestMix mix = seen.spec().target().mix();
    return mix != null
            && mix.sendsHttp()
            && seen.tally().errors().keySet().stream()
                .anyMatch(cause -> cause.startsWith("status "))
        ? ". If that status is the right answer, give it as the request's 'status'"
        : "";
  }

  private static Optional<String> calls(Observation seen, Backend.Account backend) {
    Tally.Span span = seen.tally().span();
    RequestMix mix = seen.spec().target().mix();
    if (mix == null || mix.sendsHttp()) {
      // A user's own server calls the backend as it likes.
      return Optional.empty();
    }
    // Branches can meet several errors in one request, and run on after it has failed.
    boolean orderly =
        !mix.uses(Step.Kind.PARALLEL)
            || (backend.errors() == 0 && seen.backends().stream().allMatch(b -> b.errors() == 0));
    boolean tooFew = backend.calls() < span.backendCalls();
    long answered = backend.calls() - backend.errors();
    if (!tooFew
        && (answered < span.backendCalls() || (orderly && backend.errors() > doubtful(span)))) {
      return Optional.of(
          "wrong answer: it ignored errors of the backend, which gave %d while %d requests failed"
              .formatted(backend.errors(), span.failed()));
    }
    return tooFew || (orderly && doubtful(span) == 0 && backend.calls() > span.backendCalls())
        ? Optional.of(
            "its answers needed %d calls to the backend, but it made %d"
                .formatted(span.backendCalls(), backend.calls()))
        : Optional.empty();
  }

  /** A request that failed, was given up or was sent twice may have made some of its calls. */
  private static long doubtful(Tally.Span span) {
    return span.failed() + span.lost() + span.resent();
  }
}

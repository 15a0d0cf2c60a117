package cbench.harness.assess;

import cbench.harness.load.Tally;
import cbench.harness.work.RequestMix;
import cbench.scenarios.Workload;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds a connection pool whose holders all wait for something that will never come. */
final class Deadlock {
  private static final double MOST_OF_A_TIMEOUT = 0.8;

  private Deadlock() {}

  /**
   * Describes the deadlock, if a pool has stood still for most of a client's timeout with requests
   * waiting for it, and no backend is working on a call.
   */
  static Optional<String> of(Observation seen) {
    List<Long> stuck = seen.backend() == null ? List.of() : seen.backend().stuckNanos();
    return IntStream.range(0, stuck.size())
        .filter(i -> stuck.get(i) > MOST_OF_A_TIMEOUT * seen.spec().timing().timeoutNanos())
        .mapToObj(
            i ->
                "all %d connections in the pool of %s were held by requests that could not go on"
                    .formatted(
                        seen.backends().get(i).pool(),
                        i == 0 ? "the backend" : seen.backends().get(i).name()))
        .findFirst()
        .or(() -> ofTransactions(seen));
  }

  /** A real pool can't be seen into, so it is judged by a server that has fallen silent. */
  private static Optional<String> ofTransactions(Observation seen) {
    RequestMix mix = seen.spec().target().mix();
    Tally.Span span = seen.tally().span();
    return mix != null
            && new Workload(mix.kinds()).transactionDepth() > 1
            && span.lost() > 0
            && span.longestSilenceNanos() > MOST_OF_A_TIMEOUT * seen.spec().timing().timeoutNanos()
        ? Optional.of(
            "its requests, whose transactions are nested, stopped answering, as when they hold the whole pool for sql")
        : Optional.empty();
  }
}

package cbench.harness.trial;

import cbench.harness.assess.Observation;
import cbench.harness.probe.Usage;
import cbench.results.Measurement;

/** A measurement, and what it was made from. */
public record Window(Measurement measurement, Observation seen) {
  /** Whether the server may still be working on requests that were given up. */
  boolean undrained() {
    return seen.tally().span().lost() > 0;
  }

  /** Returns how many cores the server's JIT compilers kept busy, on average. */
  double compilingCores() {
    Usage usage = seen.usage();
    return usage == null ? 0 : (double) usage.compilerNanos() / usage.wallNanos();
  }
}

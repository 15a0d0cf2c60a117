package cbench.harness.schedule;

import cbench.harness.plan.Plan;
import cbench.results.Design;
import cbench.results.Gate;
import cbench.results.Results;
import java.util.List;
import java.util.Optional;

/**
 * Chooses a run's next trials from its results so far, and from nothing else. Repeating an invalid
 * measurement, adding rounds and resuming a run are therefore one mechanism.
 */
public sealed interface Schedule permits Rounds, Pairs {
  Plan plan();

  /** Returns the trials that are known to remain, in order. It is empty when the run is over. */
  List<TrialSpec> remaining(Results results);

  /** Adds to a design what this schedule stores about itself, after {@code spentS} of measuring. */
  default Design describe(Design design, double spentS) {
    return design;
  }

  /**
   * Returns a key that is equal for the trials that must all be given the same amount of CPU work.
   * It is empty if each server gets what takes it the stated time.
   */
  default Optional<Gate.Match> sharedWork(TrialSpec trial) {
    return Optional.empty();
  }
}

package cbench.harness.trial;

/** The contender crashed, hung or answered wrongly. That ends its trial, and not the run. */
final class TrialFailure extends RuntimeException {
  TrialFailure(String message) {
    super(message);
  }
}

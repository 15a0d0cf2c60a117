package cbench.harness.load;

/** How a request can end. */
enum RequestEnd {
  OK,
  FAILED,
  TIMED_OUT,
  UNSENT
}

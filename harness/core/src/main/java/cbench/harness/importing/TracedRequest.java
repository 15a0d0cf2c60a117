package cbench.harness.importing;

import cbench.harness.traces.Span;
import java.util.List;

/**
 * One request to the service, with the calls that it waited for, in the order in which they began.
 */
record TracedRequest(Span span, List<Call> calls) {
  /** A call's times lie within those of its request. */
  record Call(Span.Peer peer, Span.Role role, String operation, long start, long end) {
    long nanos() {
      return end - start;
    }
  }

  long nanos() {
    return span.end() - span.start();
  }
}

package cbench.harness.load;

import static java.util.Objects.requireNonNull;

import cbench.scenarios.RequestKind;
import java.util.Iterator;
import java.util.List;

/** Counts and times each part of the flows, from when the part before it was answered. */
final class FlowCounters {
  private record Counters(String label, RequestCounter requests, ResponseCounter responses) {}

  /** For each kind of request, the counters of its flow's parts. */
  private final List<List<Counters>> byKind;

  FlowCounters(List<RequestKind> kinds) {
    byKind =
        kinds.stream()
            .map(
                kind ->
                    kind.flow().stream()
                        .map(
                            part ->
                                new Counters(
                                    kind.label(part),
                                    new RequestCounter(Recorder.DIGITS),
                                    new ResponseCounter()))
                        .toList())
            .toList();
  }

  /** Records a response to the exchange's current part, if it is a flow. */
  void responded(Exchange exchange, int status, long bodyBytes) {
    if (isFlow(exchange)) {
      current(exchange).responses.record(status, bodyBytes);
    }
  }

  /** Records the end of the exchange's current part, if it is a flow. */
  void ended(Exchange exchange, long now, RequestEnd outcome) {
    if (isFlow(exchange)) {
      current(exchange)
          .requests
          .record(outcome, now - requireNonNull(exchange.state()).partDueAt());
    }
  }

  void add(FlowCounters other) {
    Iterator<Counters> theirs = other.all().iterator();
    for (Counters own : all()) {
      Counters more = theirs.next();
      own.requests.add(more.requests);
      own.responses.add(more.responses);
    }
  }

  List<Tally.FlowPart> parts() {
    return all().stream()
        .map(
            part ->
                new Tally.FlowPart(part.label, part.requests.part(), part.responses.responses()))
        .toList();
  }

  private List<Counters> all() {
    return byKind.stream().flatMap(List::stream).toList();
  }

  private boolean isFlow(Exchange exchange) {
    return exchange.state() != null && !byKind.get(exchange.request().kind()).isEmpty();
  }

  private Counters current(Exchange exchange) {
    return byKind.get(exchange.request().kind()).get(exchange.part());
  }
}

package cbench.harness.importing;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import cbench.harness.traces.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds one service's requests and their calls. It takes times only from that service's own spans,
 * because the clocks of hosts disagree.
 */
final class TraceAssembler {
  /** A call may be recorded as ending this long after a request that did wait for it. */
  private static final long LATE_NANOS = 1_000_000;

  /** This ends the search for a span's request in a trace whose parents form a cycle. */
  private static final int MOST_DEPTH = 1_000;

  private static final Span.Peer UNKNOWN = new Span.Peer("other", "", false);

  private record Key(long id, Span.Role role) {}

  private final String service;
  private final boolean marksRequests;
  private final Omissions omissions;
  private final List<TracedRequest> requests = new ArrayList<>();

  private TraceAssembler(String service, boolean marksRequests, Omissions omissions) {
    this.service = service;
    this.marksRequests = marksRequests;
    this.omissions = omissions;
  }

  /** Counts the requests of each service. Where no span is marked as one, each root span is. */
  static Map<String, Long> services(List<Span> spans) {
    Map<String, Long> counts = count(spans, span -> span.role() == Span.Role.REQUEST);
    count(spans, span -> span.role() == Span.Role.INTERNAL && span.parent() == 0)
        .forEach(counts::putIfAbsent);
    return counts;
  }

  private static Map<String, Long> count(List<Span> spans, Predicate<Span> which) {
    return spans.stream()
        .filter(which)
        .collect(groupingBy(span -> span.service().name(), HashMap::new, counting()));
  }

  /** Sorts {@code spans} by their trace. */
  static List<TracedRequest> requests(List<Span> spans, String service, Omissions omissions) {
    boolean marked = count(spans, span -> span.role() == Span.Role.REQUEST).containsKey(service);
    var assembler = new TraceAssembler(service, marked, omissions);
    spans.sort(Comparator.comparingLong(Span::trace).thenComparingLong(Span::start));
    for (int from = 0, to = 0; from < spans.size(); from = to) {
      while (to < spans.size() && spans.get(to).trace() == spans.get(from).trace()) {
        to++;
      }
      assembler.trace(spans.subList(from, to));
    }
    return assembler.requests;
  }

  private void trace(List<Span> trace) {
    var own = new LinkedHashMap<Key, Span>();
    var byId = new HashMap<Long, Span>();
    var callees = new HashMap<Long, Span.Peer>();
    Set<Long> handlers =
        trace.stream()
            .filter(span -> !span.role().isCall() && span.service().name().equals(service))
            .map(Span::id)
            .collect(toSet());
    for (Span span : trace) {
      // A call is made in the process of its parent, whatever name its library gives that.
      if (!span.service().name().equals(service)
          && !(span.role().isCall() && handlers.contains(span.parent()))) {
        // In Zipkin, the server's span may have the id of its client's.
        callees.putIfAbsent(
            span.parent() == 0 ? span.id() : span.parent(),
            new Span.Peer(span.service().name(), "", false));
        omissions.add(1, "span", "of other services");
      } else if (own.putIfAbsent(new Key(span.id(), span.role()), span) != null) {
        omissions.add(1, "span", "that had been read already");
      } else {
        byId.merge(span.id(), span, (a, b) -> a.role() == Span.Role.REQUEST ? a : b);
      }
    }
    var calls = new LinkedHashMap<Span, List<TracedRequest.Call>>();
    for (Span span : own.values()) {
      Span outer = outermost(span, byId);
      if (outer == null) {
        continue;
      }
      if (!isRequest(outer)) {
        omissions.add(
            span.role().isCall() ? 1 : 0, "call", "outside any request that is in the files");
        continue;
      }
      List<TracedRequest.Call> list = calls.computeIfAbsent(outer, _ -> new ArrayList<>());
      if (span.role().isCall()
          && (span.start() >= outer.end() || span.end() > outer.end() + LATE_NANOS)) {
        omissions.add(1, "call", "that went on after the response, and so kept no request waiting");
      } else if (span.role().isCall() && span.end() >= outer.start()) {
        list.add(
            new TracedRequest.Call(
                peer(span, callees),
                span.role(),
                span.name(),
                Math.max(span.start(), outer.start()),
                Math.min(span.end(), outer.end())));
      }
    }
    calls.forEach(
        (request, list) -> {
          if (request.failed()) {
            omissions.add(1, "request", "that failed");
          } else {
            requests.add(new TracedRequest(request, List.copyOf(list)));
          }
        });
  }

  private boolean isRequest(Span span) {
    return marksRequests
        ? span.role() == Span.Role.REQUEST
        : span.role() == Span.Role.INTERNAL && span.parent() == 0;
  }

  /**
   * Returns the outermost request that a span belongs to, or else its last known ancestor. Returns
   * null if it is part of a call, as a driver's span is of a client's.
   */
  private @Nullable Span outermost(Span span, Map<Long, Span> byId) {
    Span found = span;
    Span at = span;
    for (int depth = 0; depth < MOST_DEPTH; depth++) {
      at = at.parent() == 0 ? null : byId.get(at.parent());
      if (at == null) {
        break;
      }
      if (at.role().isCall()) {
        return isRequest(found) ? found : null;
      }
      // A request that outlasts the one above it was only started by it, as through a queue.
      boolean separate = isRequest(found) && found.end() > at.end() + LATE_NANOS;
      found = !isRequest(found) || (isRequest(at) && !separate) ? at : found;
    }
    return found;
  }

  /** The callee's own name for itself is better than an address. */
  private static Span.Peer peer(Span call, Map<Long, Span.Peer> callees) {
    Span.Peer named = Objects.requireNonNullElse(call.peer(), UNKNOWN);
    return named.database() ? named : callees.getOrDefault(call.id(), named);
  }
}

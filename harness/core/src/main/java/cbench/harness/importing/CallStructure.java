package cbench.harness.importing;

import cbench.harness.importing.TracedRequest.Call;
import cbench.harness.traces.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;

/**
 * Finds which calls of a request followed each other, which overlapped, and which were one
 * transaction. The result takes as long as the request did.
 */
final class CallStructure {
  /** Calls that overlap by less than this followed each other, and their times were rounded. */
  private static final long OVERLAP_NANOS = 5_000;

  /** Calls that overlap, directly or through others. */
  private record Cluster(List<Call> calls, long start, long end) {
    boolean calls(Span.Peer peer) {
      return calls.stream().anyMatch(call -> call.peer().equals(peer));
    }

    boolean is(Span.Role role) {
      return calls.size() == 1 && calls.getFirst().role() == role;
    }
  }

  private final Function<Span.Peer, String> backends;

  CallStructure(Function<Span.Peer, String> backends) {
    this.backends = backends;
  }

  List<Activity> of(TracedRequest request) {
    List<Cluster> clusters = clusters(request.calls());
    long first =
        clusters.isEmpty() ? request.nanos() : clusters.getFirst().start - request.span().start();
    var parts = new ArrayList<Activity>();
    int done = 0;
    for (int last = 0; last < clusters.size(); last++) {
      int begin = clusters.get(last).is(Span.Role.COMMIT) ? begin(clusters, done, last) : -1;
      if (begin >= 0) {
        clusters.subList(done, begin).forEach(cluster -> append(parts, activity(cluster)));
        parts.add(hold(clusters.subList(begin, last + 1)));
        done = last + 1;
      }
    }
    clusters.subList(done, clusters.size()).forEach(cluster -> append(parts, activity(cluster)));
    parts.addFirst(new Activity.Own(true, first));
    parts.add(new Activity.Own(false, Math.max(0, request.nanos() - nanos(parts))));
    return List.copyOf(parts);
  }

  private static List<Cluster> clusters(List<Call> calls) {
    var clusters = new ArrayList<Cluster>();
    for (Call call : calls) {
      boolean joins = !clusters.isEmpty() && call.start() < clusters.getLast().end - OVERLAP_NANOS;
      Cluster open =
          joins ? clusters.removeLast() : new Cluster(new ArrayList<>(), call.start(), call.end());
      open.calls.add(call);
      clusters.add(new Cluster(open.calls, open.start, Math.max(open.end, call.end())));
    }
    return clusters;
  }

  /**
   * Finds where the transaction that ends at {@code commit} began. Some drivers trace no BEGIN, and
   * then it is taken to be at the first call to that database. Returns -1 if calls to it overlap,
   * as they can't on one connection.
   */
  private static int begin(List<Cluster> clusters, int from, int commit) {
    Span.Peer peer = clusters.get(commit).calls.getFirst().peer();
    int begin = commit;
    for (int i = commit - 1; i >= from && !clusters.get(begin).is(Span.Role.BEGIN); i--) {
      if (clusters.get(i).calls(peer)) {
        if (clusters.get(i).calls.size() > 1) {
          return -1;
        }
        begin = i;
      }
    }
    return begin == commit ? -1 : begin;
  }

  private Activity hold(List<Cluster> clusters) {
    var inside = new ArrayList<Activity>();
    clusters.forEach(cluster -> append(inside, activity(cluster)));
    inside.add(
        inside.size() - 1,
        new Activity.Own(
            false,
            Math.max(0, clusters.getLast().end - clusters.getFirst().start - nanos(inside))));
    return new Activity.Hold(backends.apply(clusters.getLast().calls.getFirst().peer()), inside);
  }

  private Activity activity(Cluster cluster) {
    if (cluster.calls.size() == 1) {
      return call(cluster.calls.getFirst());
    }
    record Branch(List<Activity> calls, long end) {}
    var branches = new ArrayList<List<Activity>>();
    var byEnd = new PriorityQueue<Branch>(Comparator.comparingLong(Branch::end));
    for (Call call : cluster.calls) {
      boolean follows = !byEnd.isEmpty() && byEnd.element().end - OVERLAP_NANOS <= call.start();
      List<Activity> branch = follows ? byEnd.remove().calls : new ArrayList<>();
      if (!follows) {
        branches.add(branch);
      }
      append(branch, call(call));
      byEnd.add(new Branch(branch, call.end()));
    }
    return new Activity.Parallel(branches);
  }

  private Activity call(Call call) {
    return new Activity.Wait(backends.apply(call.peer()), call.operation(), call.nanos(), 1);
  }

  /**
   * Joins a repeated call to the one before it, since the number of repeats varies between
   * requests.
   */
  private static void append(List<Activity> parts, Activity next) {
    if (!parts.isEmpty()
        && parts.getLast() instanceof Activity.Wait last
        && next instanceof Activity.Wait wait
        && last.backend().equals(wait.backend())
        && last.operation().equals(wait.operation())) {
      parts.set(
          parts.size() - 1,
          new Activity.Wait(
              last.backend(), last.operation(), last.nanos() + wait.nanos(), last.count() + 1));
    } else {
      parts.add(next);
    }
  }

  static long nanos(List<Activity> parts) {
    long sum = 0;
    for (Activity part : parts) {
      sum +=
          switch (part) {
            case Activity.Own own -> own.nanos();
            case Activity.Wait wait -> wait.nanos();
            case Activity.Hold hold -> nanos(hold.inside());
            case Activity.Parallel parallel ->
                parallel.branches().stream().mapToLong(CallStructure::nanos).max().orElse(0);
          };
    }
    return sum;
  }

  static long ownNanos(List<Activity> parts) {
    return parts.stream()
        .mapToLong(
            part ->
                part instanceof Activity.Own own
                    ? own.nanos()
                    : part instanceof Activity.Hold hold ? ownNanos(hold.inside()) : 0)
        .sum();
  }
}

package cbench.harness.load;

import static java.util.Objects.requireNonNull;

import cbench.api.Request;
import cbench.harness.dynamic.Mismatch;
import cbench.harness.dynamic.RequestState;
import cbench.harness.dynamic.Response;
import cbench.harness.work.DrawnRequest;
import cbench.harness.work.RequestMix;
import cbench.results.metrics.Histograms;
import cbench.scenarios.Http;
import cbench.scenarios.RequestKind;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Checks answers and counts requests, in memory that does not grow with the load. It reads no
 * clock, and only one thread at a time may use it.
 */
public final class Recorder {
  /** The histograms' range, which is longer than any timeout that can be set. */
  static final long LONGEST_NANOS = TimeUnit.HOURS.toNanos(25);

  static final int DIGITS = 3;

  private static final int ANY_BELOW_400 = 0;

  private final LoadSpec.Target target;
  private final boolean steps;
  private final int[] statuses;
  private final boolean closed;
  private final long planned;
  private final long settle;
  private final RequestCounter[] byKind;
  private final ResponseCounter[] responses;
  private final RequestCounter[] bySlice;
  private final @Nullable PhaseCounters byPhase;
  private final Histogram sendLag = histogram();
  private final long[] spanCounts = new long[RequestEnd.values().length];
  private final double[] heldNanos;
  private final FailureCounter failures = new FailureCounter();
  private final FlowCounters flows;
  private final TrafficCounter traffic;
  private final Set<String> faults = new LinkedHashSet<>();
  private final Set<InetAddress> addresses = new LinkedHashSet<>();
  private final WindowCount inWindow = new WindowCount();
  private long duration;
  private long opened;
  private long lastResponseAt = Long.MIN_VALUE;
  private long longestSilence;
  private long completions;
  private long resent;
  private long retries;
  private long backendCalls;
  private long answerSum;
  private long lastEnd;
  private long longestStall;
  private long numbersUsed;
  private Map<String, String> captured = Map.of();
  private @Nullable String wrongAnswer;

  public Recorder(LoadSpec spec) {
    target = spec.target();
    closed = spec.pace().closed();
    planned = spec.timing().durationNanos();
    duration = planned;
    settle = spec.timing().settleNanos();
    RequestMix mix = target.mix();
    steps = target.sendsSteps();
    statuses =
        mix == null
            ? new int[] {ANY_BELOW_400}
            : mix.kinds().stream().mapToInt(this::status).toArray();
    byKind = RequestCounter.array(statuses.length, DIGITS);
    responses = new ResponseCounter[statuses.length];
    Arrays.setAll(responses, _ -> new ResponseCounter());
    // Ten times the slices, at a digit less, take about the same memory.
    bySlice =
        RequestCounter.array(spec.timing().slices(), spec.timing().fine() ? DIGITS - 1 : DIGITS);
    byPhase = spec.pace().phases().isEmpty() ? null : new PhaseCounters(spec);
    heldNanos = new double[mix == null ? 0 : mix.demands().size()];
    flows = new FlowCounters(target.kinds());
    traffic = new TrafficCounter(spec.timing());
    lastEnd = duration;
  }

  public static Histogram histogram() {
    return new Histogram(LONGEST_NANOS, DIGITS);
  }

  public static void record(Histogram histogram, long nanos) {
    histogram.recordValue(Math.clamp(nanos, 0, LONGEST_NANOS));
  }

  /** Whether a request due at this time is one of those measured. */
  boolean measures(long dueAt) {
    return dueAt >= 0 && dueAt < duration;
  }

  /** Returns when the window ends. */
  public long end() {
    return duration;
  }

  /** Ends the window early, at a time beyond which no request has been sent. */
  public void cut(long end) {
    if (end < duration) {
      duration = end;
      lastEnd = end;
    }
  }

  /** Records a whole response. {@code number} is its body, or negative if that is no number. */
  public void answered(Exchange exchange, long now, int status, long number, long bodyBytes) {
    responded(exchange, now, status, bodyBytes);
    int wanted = statuses[exchange.request().kind()];
    if (wanted == ANY_BELOW_400 ? status >= 400 : status != wanted) {
      failed(exchange, now, Mismatch.ofStatus(status));
    } else if (wrongSize(exchange.request(), number, bodyBytes)) {
      wrong(exchange, now, bodyBytes + " bytes", exchange.request().responseBytes());
    } else {
      accepted(exchange, now, number);
    }
  }

  /** Records a simulated response to steps, which has no answer to check. */
  public void predicted(Exchange exchange, long now, int status) {
    responded(exchange, now, status, exchange.request().responseBytes());
    if (status == 200) {
      succeeded(exchange, now);
    } else {
      failed(exchange, now, Mismatch.ofStatus(status));
    }
  }

  /** Records the response that ends a dynamic request or a flow, with the result of its checks. */
  public void checked(Exchange exchange, long now, Response response, @Nullable Mismatch mismatch) {
    RequestState state = requireNonNull(exchange.state());
    responded(exchange, now, response.status(), state.earlierBytes() + response.bodyBytes());
    if (counts(exchange, now)) {
      flows.responded(exchange, response.status(), response.bodyBytes());
    }
    if (mismatch == null) {
      captured = state.captured();
      accepted(exchange, now, -1);
    } else {
      failures.keepIfFirst(mismatch);
      failed(exchange, now, mismatch.cause());
    }
  }

  /** Records a correct answer to a part of a flow, other than its last, and moves the flow on. */
  public void partAnswered(Exchange exchange, long now, Response response) {
    heard(exchange, now);
    if (counts(exchange, now)) {
      flows.responded(exchange, response.status(), response.bodyBytes());
      flows.ended(exchange, now, RequestEnd.OK);
    }
    requireNonNull(exchange.state()).advance(now, response.bodyBytes());
  }

  /** Records how many of the numbers for generated values have been used so far. */
  void numbersUsed(long count) {
    numbersUsed = count;
  }

  /** A server that answers before it works has no response of that size to give. */
  private boolean wrongSize(DrawnRequest request, long number, long bodyBytes) {
    return request.responseBytes() > 0
        && !target.deferred()
        && bodyBytes != Math.max(request.responseBytes(), Long.toString(number).length());
  }

  private void responded(Exchange exchange, long now, int status, long bodyBytes) {
    heard(exchange, now);
    if (counts(exchange, now)) {
      responses[exchange.request().kind()].record(status, bodyBytes);
    }
  }

  private void heard(Exchange exchange, long now) {
    waited(exchange, now);
    lastResponseAt = Math.max(lastResponseAt, now);
  }

  private void accepted(Exchange exchange, long now, long number) {
    DrawnRequest request = exchange.request();
    if (steps) {
      long answer = Integer.toUnsignedLong(request.answer(exchange.seed()));
      long expected = target.deferred() ? Integer.toUnsignedLong(exchange.seed()) : answer;
      if (number != expected) {
        wrong(exchange, now, number < 0 ? "no number" : Long.toString(number), expected);
        return;
      }
      answerSum += answer;
    }
    succeeded(exchange, now);
  }

  private void succeeded(Exchange exchange, long now) {
    DrawnRequest request = exchange.request();
    backendCalls += request.backendCalls();
    for (int i = 0; i < heldNanos.length; i++) {
      heldNanos[i] += request.heldNanos()[i];
    }
    if (measures(now)) {
      completions++;
      if (byPhase != null) {
        byPhase.completed(now);
      }
    }
    inWindow.answered(exchange.dueAt(), now, duration);
    end(exchange, now, RequestEnd.OK);
  }

  public void failed(Exchange exchange, long now, FailureCause cause) {
    failed(exchange, now, cause.toString());
  }

  private void failed(Exchange exchange, long now, String cause) {
    failures.record(cause, counts(exchange, now));
    end(exchange, now, RequestEnd.FAILED);
  }

  public void timedOut(Exchange exchange, long now) {
    waited(exchange, now);
    end(exchange, now, RequestEnd.TIMED_OUT);
  }

  /** Records an attempt that is to be made again because of its status. */
  void attemptFailed(Exchange exchange, long now, int status) {
    heard(exchange, now);
    failures.record(Mismatch.ofStatus(status), false);
    endAttempt(exchange, now, RequestEnd.FAILED);
  }

  /** Records an attempt that is to be made again because its time ran out. */
  void attemptTimedOut(Exchange exchange, long now) {
    waited(exchange, now);
    endAttempt(exchange, now, RequestEnd.TIMED_OUT);
  }

  /** Records a request whose time ran out before a connection was free for it. */
  void unsent(Exchange exchange, long now) {
    end(exchange, now, RequestEnd.UNSENT);
  }

  /** Records that a request is sent again, because its connection closed without a response. */
  public void resent() {
    resent++;
  }

  public void opened(InetAddress address) {
    opened++;
    addresses.add(address);
  }

  /** Records how late the generator was in getting to a request. */
  void noticed(long dueAt, long now) {
    if (measures(dueAt)) {
      record(sendLag, now - dueAt);
    }
  }

  /** Records how late the generator woke up. */
  public void woke(long wantedAt, long now) {
    if (now >= 0) {
      longestStall = Math.max(longestStall, now - wantedAt);
    }
  }

  public void fault(String description) {
    faults.add(description);
  }

  /** Adds what another loop recorded of the same load. */
  public void add(Recorder other) {
    RequestCounter.add(byKind, other.byKind);
    RequestCounter.add(bySlice, other.bySlice);
    if (byPhase != null) {
      byPhase.add(Objects.requireNonNull(other.byPhase));
    }
    for (int kind = 0; kind < responses.length; kind++) {
      responses[kind].add(other.responses[kind]);
    }
    sendLag.add(other.sendLag);
    // The server was silent only for as long as every loop that had requests heard nothing.
    longestSilence =
        longestSilence == 0 || other.longestSilence == 0
            ? longestSilence + other.longestSilence
            : Math.min(longestSilence, other.longestSilence);
    lastResponseAt = Math.max(lastResponseAt, other.lastResponseAt);
    opened += other.opened;
    addresses.addAll(other.addresses);
    Arrays.setAll(spanCounts, i -> spanCounts[i] + other.spanCounts[i]);
    Arrays.setAll(heldNanos, i -> heldNanos[i] + other.heldNanos[i]);
    failures.add(other.failures);
    flows.add(other.flows);
    numbersUsed = Math.max(numbersUsed, other.numbersUsed);
    faults.addAll(other.faults);
    completions += other.completions;
    inWindow.add(other.inWindow);
    resent += other.resent;
    retries += other.retries;
    traffic.add(other.traffic);
    backendCalls += other.backendCalls;
    answerSum += other.answerSum;
    lastEnd = Math.max(lastEnd, other.lastEnd);
    longestStall = Math.max(longestStall, other.longestStall);
    wrongAnswer = wrongAnswer == null ? other.wrongAnswer : wrongAnswer;
  }

  public Tally tally(long startEpochMillis, double busyPct, int connections) {
    var span =
        new Tally.Span(
            settle + lastEnd,
            spanCounts[0],
            spanCounts[1],
            spanCounts[2] + spanCounts[3],
            resent,
            lastResponseAt == Long.MIN_VALUE ? null : lastResponseAt,
            longestSilence,
            backendCalls,
            answerSum,
            DoubleStream.of(heldNanos).boxed().toList());
    return new Tally(
        startEpochMillis,
        Stream.of(byKind).map(RequestCounter::part).toList(),
        Stream.of(responses).map(ResponseCounter::responses).toList(),
        slices().map(RequestCounter::part).toList(),
        byPhase == null ? List.of() : byPhase.phases(),
        traffic.slices(),
        retries,
        completions,
        inWindow.answers(),
        span,
        Histograms.encode(sendLag),
        longestStall,
        busyPct,
        connections,
        opened < connections ? null : opened,
        addresses.stream().map(NetUtil::toAddressString).sorted().toList(),
        failures.inSpan(),
        failures.inWindow(),
        List.copyOf(faults),
        wrongAnswer,
        new Tally.Dynamic(flows.parts(), failures.examples(), numbersUsed, captured));
  }

  /** The planned slices don't divide a window that was cut, which is therefore one slice. */
  private Stream<RequestCounter> slices() {
    if (duration == planned) {
      return Stream.of(bySlice);
    }
    var whole = new RequestCounter(DIGITS);
    Stream.of(bySlice).forEach(whole::add);
    return Stream.of(whole);
  }

  private int status(RequestKind kind) {
    Http http = kind.http();
    if (http == null) {
      return target.deferred() ? 202 : 200;
    }
    return Objects.requireNonNullElse(http.status(), ANY_BELOW_400);
  }

  private void wrong(Exchange exchange, long now, String given, long expected) {
    if (wrongAnswer == null) {
      String asked = new Request(exchange.seed(), exchange.request().steps()).target();
      wrongAnswer = "it answered %s to %s, not %s".formatted(given, asked, expected);
    }
    failed(exchange, now, FailureCause.WRONG_ANSWER);
  }

  @SuppressWarnings("EnumOrdinal") // An array is the cheapest counter.
  private void endAttempt(Exchange exchange, long now, RequestEnd outcome) {
    spanCounts[outcome.ordinal()]++;
    lastEnd = Math.max(lastEnd, now);
    traffic.attempted(exchange);
  }

  private void end(Exchange exchange, long now, RequestEnd outcome) {
    endAttempt(exchange, now, outcome);
    traffic.ended(exchange, now, outcome == RequestEnd.OK);
    long dueAt = exchange.dueAt();
    if (counts(exchange, now)) {
      byKind[exchange.request().kind()].record(outcome, now - dueAt);
      flows.ended(exchange, now, outcome);
      retries += exchange.retries();
      bySlice[(int) (Math.max(0, dueAt) * bySlice.length / planned)].record(outcome, now - dueAt);
      if (byPhase != null) {
        byPhase.dueAt(dueAt).record(outcome, now - dueAt);
      }
    }
  }

  /** Also counts a user's earlier request that outlasts the window, or it would go unseen. */
  private boolean counts(Exchange exchange, long now) {
    return measures(exchange.dueAt()) || (closed && exchange.dueAt() < 0 && now >= duration);
  }

  private void waited(Exchange exchange, long now) {
    longestSilence =
        Math.max(longestSilence, now - Math.max(lastResponseAt, exchange.attemptDueAt()));
  }
}

package cbench.reports.gate;

import static java.util.stream.Collectors.joining;

import cbench.reports.analysis.Cell;
import cbench.reports.gate.Criterion.Topic;
import cbench.results.Gate;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Responses;
import cbench.results.metrics.Metric;
import cbench.results.metrics.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what a gate compares at one load point, and gives each figure its threshold. */
record Criteria(Gate gate, Cell baseline, Cell candidate, boolean outside) {
  /** The generator's own error in a median is below this. */
  private static final double LATENCY_ERROR_MS = 0.05;

  List<Criterion> all() {
    var all = new ArrayList<Criterion>();
    for (String key : gate.metrics()) {
      Metric.named(key)
          .filter(baseline.point()::compares)
          .ifPresent(metric -> all.add(main(metric, 0)));
    }
    if (baseline.point().atCapacity()) {
      return all;
    }
    if (gate.metrics().isEmpty()) {
      addDefaults(all);
    }
    for (String kind : kindsOrAll()) {
      addFailures(all, kind);
      if (outside && baseline.pooled(kind).responses().isPresent()) {
        addAnswers(all, kind);
      }
    }
    return all;
  }

  private void addDefaults(List<Criterion> all) {
    if (baseline.rounds().getFirst().cpu() != null) {
      all.add(main(Metric.CPU_PER_REQUEST, 0));
    }
    // In a closed loop, slow requests leave the others less to wait for, and the median falls.
    Metric typical = baseline.point().closed() ? Metric.MEAN : Metric.P50;
    all.add(main(typical, LATENCY_ERROR_MS));
    if (!(baseline.point().load() instanceof Load.Rate)
        || baseline.overloaded()
        || candidate.overloaded()) {
      all.add(main(Metric.THROUGHPUT, 0));
    }
    addTail(all, null);
    for (String kind : kinds()) {
      all.add(Criterion.of(Topic.ONE_KIND, typical, kind, atLeast(25, 0.5)));
      addTail(all, kind);
    }
    addIfRead(all, Topic.COUNTS, Metric.OUTBOUND_CALLS, atLeast(10, 0.1));
    addIfRead(all, Topic.COUNTS, Metric.ALLOCATED, atLeast(10, 1000));
    addIfRead(all, Topic.SERVICES, Metric.SERVICES_CPU, atLeast(50, 20));
    addIfRead(all, Topic.MEMORY, Metric.LIVE_HEAP, atLeast(10, 5));
    addIfRead(all, Topic.MEMORY, Metric.MEMORY_GROWTH, atLeast(100, 10));
  }

  private void addTail(List<Criterion> all, @Nullable String kind) {
    Stream.of(Metric.P99, Metric.P95, Metric.P90)
        .filter(tail -> baseline.resolves(tail, kind))
        .findFirst()
        .ifPresent(tail -> all.add(Criterion.of(Topic.TAIL, tail, kind, atLeast(50, 2))));
  }

  private void addIfRead(List<Criterion> all, Topic topic, Metric metric, Threshold threshold) {
    if (baseline.has(metric)) {
      all.add(Criterion.of(topic, metric, null, threshold));
    }
  }

  /**
   * Where the baseline never fails, {@link GateFailures} allows the candidate no failure at all.
   */
  private void addFailures(List<Criterion> all, @Nullable String kind) {
    if (baseline.counts().notOk() > 0
        && (baseline.pooled(kind).counts().notOk() > 0
            || candidate.pooled(kind).counts().notOk() > 0)) {
      double oneRequestPct =
          100.0 * baseline.rounds().size() / baseline.pooled(kind).counts().scheduled();
      all.add(
          Criterion.of(
              Topic.FAILURES,
              Metric.FAILED_PCT,
              kind,
              atLeast(100, Math.max(0.5, Math.ceil(10 * oneRequestPct) / 10))));
    }
  }

  private void addAnswers(List<Criterion> all, @Nullable String kind) {
    Responses before = baseline.pooled(kind).responses().orElseThrow();
    Responses both = candidate.pooled(kind).responses().map(before::plus).orElse(before);
    int usual =
        Collections.max(before.statuses().entrySet(), Map.Entry.comparingByValue()).getKey();
    // An error status counts among the failures, unless the scenario names it as the answer.
    IntPredicate unusual = status -> status != usual && status < 400;
    if (both.count(unusual) > 0) {
      String statuses =
          both.statuses().keySet().stream()
              .filter(unusual::test)
              .sorted()
              .map(String::valueOf)
              .collect(joining(" or "));
      String label =
          "share of %sanswers with %s in place of %d"
              .formatted(kind == null ? "" : kind + " ", statuses, usual);
      all.add(
          new Criterion(
              Topic.ANSWERS,
              null,
              label,
              Unit.PERCENT,
              kind,
              new Threshold(0.25, 2),
              m -> sharePct(m.part(kind), unusual)));
    }
    all.add(Criterion.of(Topic.ANSWERS, Metric.RESPONSE_BYTES, kind, new Threshold(0.2, 4)));
  }

  private static @Nullable Double sharePct(Measurement.@Nullable Part part, IntPredicate status) {
    Responses responses = part == null ? null : part.responses();
    return responses == null ? null : 100.0 * responses.count(status) / responses.count(_ -> true);
  }

  private Criterion main(Metric metric, double amount) {
    return Criterion.of(Topic.MAIN, metric, null, atLeast(0, amount));
  }

  /** A noisy figure has a threshold of its own, unless the gate's is higher still. */
  private Threshold atLeast(double percent, double amount) {
    return new Threshold(Math.max(percent, gate.thresholdPct()) / 100, amount);
  }

  /** Returns the kinds of request if there are several, and otherwise none. */
  private List<String> kinds() {
    List<String> kinds =
        baseline.rounds().getFirst().byRequest().keySet().stream().sorted().toList();
    return kinds.size() > 1 ? kinds : List.of();
  }

  private List<@Nullable String> kindsOrAll() {
    var kinds = new ArrayList<@Nullable String>(kinds());
    if (kinds.isEmpty()) {
      kinds.add(null);
    }
    return kinds;
  }
}

package cbench.reports.output;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.analysis.BurstDrafts;
import cbench.reports.analysis.Draft;
import cbench.reports.analysis.LoadPoint;
import cbench.reports.analysis.MadeUpRun;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.charts.ChartImage;
import cbench.reports.compare.Comparison;
import cbench.reports.figures.ChartFocus;
import cbench.reports.figures.ChartSelection;
import cbench.reports.page.Markdown;
import cbench.reports.page.Terminal;
import cbench.results.Capacity;
import cbench.results.Claim.Selector;
import cbench.results.Course;
import cbench.results.LatencyTarget;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Measurement.Cpu;
import cbench.results.Measurement.Moment;
import cbench.results.Results;
import cbench.results.metrics.Metric;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Runs with holes, zeroes and odd mixes everywhere, as crashes and interruptions leave them. */
class RaggedRunsTest {
  private static final List<String> NAMES =
      List.of(
          "a",
          "pool[threads=1]",
          "pool[threads=4]",
          "pool[threads=4000]",
          "loop[poll=busy]",
          "url");
  private static final List<Load> LOADS =
      List.of(
          MadeUpRun.REST,
          MadeUpRun.percent(20),
          new Load.Rate(300.0),
          MadeUpRun.users(1),
          MadeUpRun.USERS,
          new Load.CapacitySearch(),
          BurstDrafts.BURST);
  private static final List<List<String>> VALUES =
      List.of(List.of(""), List.of("cpu", "block"), List.of("0ms", "10ms", "1s"));

  @Property(tries = 30, seed = "1")
  void everyOutputCopes(@ForAll long seed) {
    var random = new Random(seed);
    Results results = run(random);
    var measured = new MeasuredRun(results);
    ReportKind kind = ReportKind.of(measured);
    var text =
        new StringBuilder(Terminal.render(kind.terminal()))
            .append(Markdown.render(ReportDocument.of(measured, kind, List.of(), List.of())))
            .append(Comparison.of(results, run(random)).text("one", "two"))
            .append(Csv.of(results));
    if (!measured.points().isEmpty()) {
      ChartSelection.of(new ChartFocus(measured))
          .values()
          .forEach(chart -> text.append(chart.caption()).append(new ChartImage(chart).svg()));
    }
    assertThat(text).doesNotContain("NaN", "Infinity", "∞", "null");
  }

  private static Results run(Random random) {
    var run = new MadeUpRun();
    run.target = new LatencyTarget("latency_ms.p99", 50, random.nextBoolean() ? null : 2000.0);
    List<Load> loads = LOADS.stream().filter(_ -> random.nextInt(3) > 0).toList();
    List<String> values = pick(random, VALUES);
    double kept = pick(random, List.of(0.05, 0.4, 0.9));
    for (int round = random.nextInt(1, 4); round > 0; round--) {
      for (String value : values) {
        for (String name : NAMES) {
          for (Load load : loads) {
            if (random.nextDouble() < kept) {
              run.add(
                  fill(new Draft(name, round, load), random)
                      .with(
                          draft ->
                              draft.variables = value.isEmpty() ? Map.of() : Map.of("x", value)));
            }
          }
        }
      }
    }
    for (int i = 0; i < 8 && !run.measurements.isEmpty(); i++) {
      run.claim(
          "Claim " + i,
          pick(
              random, random.nextBoolean() ? Metric.keys() : List.of("capacity_rps", "recovery_s")),
          selector(random, run),
          random.nextBoolean() ? selector(random, run) : null,
          random.nextBoolean() ? 0.0 : null,
          50.0);
    }
    return run.build();
  }

  private static Draft fill(Draft draft, Random random) {
    Supplier<Double> any =
        () ->
            random.nextInt(8) == 0
                ? null
                : pick(random, List.of(0.0, 1e-4, 1.0, 99.0)) * random.nextDouble();
    if (!draft.load.equals(MadeUpRun.REST)) {
      draft
          .ok(pick(random, List.of(0, 1, 30, 3000)), 1 + random.nextDouble())
          .ok("slow", pick(random, List.of(0, 50)), 1e5 * random.nextDouble());
      draft
          .timedOut(pick(random, List.of(0, 0, 40)), 1e5)
          .unsent(pick(random, List.of(0, 0, 5)), 1)
          .failed(pick(random, List.of(0, 0, 900)));
      draft.throughput = any.get();
      draft.limit =
          random.nextBoolean()
              ? Draft.limit(
                  1 + 500 * random.nextDouble(),
                  pick(random, List.of("CPU", "threads", "users", "the lock")),
                  null)
              : null;
    }
    if (draft.load.equals(new Load.CapacitySearch())) {
      double rps = pick(random, List.of(0.0, 0.5, 400.0)) * random.nextDouble();
      draft.capacity =
          new Capacity(
              rps,
              random.nextInt(4) == 0 ? null : rps + 9 * random.nextDouble(),
              random.nextBoolean()
                  ? List.of()
                  : List.of(new Capacity.Probe(rps + 1, 2, any.get(), "too slow")));
    } else if (draft.load.equals(BurstDrafts.BURST)
        || (draft.load.equals(MadeUpRun.USERS) && random.nextInt(9) == 0)) {
      Measurement whole = draft.build();
      var phase = new Course.PhaseResult(200, 5, 199, whole.part(null));
      draft.course =
          new Course(
              LoadPoint.of(whole).phases().stream().map(_ -> phase).toList(),
              IntStream.range(0, random.nextInt(3))
                  .mapToObj(
                      i -> new Course.Disturbance("the burst", 1 + 3 * i, 2 + 3 * i, any.get()))
                  .toList(),
              List.of(new Course.Traffic(0.5, 2, 1, 1)));
    }
    draft.cpu = new Cpu(any.get(), any.get(), any.get(), any.get(), any.get());
    draft.memory = any.get();
    draft.gc = any.get();
    draft.timeline =
        IntStream.range(0, random.nextInt(4))
            .mapToObj(
                i ->
                    new Moment(
                        i + 1,
                        random.nextInt(50),
                        any.get(),
                        any.get(),
                        any.get(),
                        any.get(),
                        random.nextBoolean() ? null : (long) random.nextInt(3)))
            .toList();
    draft.problems = random.nextInt(10) == 0 ? List.of("stalled") : List.of();
    return random.nextInt(10) == 0 ? draft.harnessBound() : draft;
  }

  private static Selector selector(Random random, MadeUpRun run) {
    Measurement m = pick(random, run.measurements);
    return new Selector(
        m.contender(), m.variables(), m.load(), random.nextInt(4) == 0 ? "slow" : null);
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}

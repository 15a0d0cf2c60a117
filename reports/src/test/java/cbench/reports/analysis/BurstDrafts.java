package cbench.reports.analysis;

import cbench.results.Course;
import cbench.results.Course.Disturbance;
import cbench.results.Load;
import cbench.results.Measurement.Cpu;
import cbench.results.Measurement.Moment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Made-up bursts: one second at 2,000 req/s between two stretches of five at 200. */
public final class BurstDrafts {
  public static final Load BURST =
      new Load.Phases(
          List.of(new Load.Phase(200, 5), new Load.Phase(2000, 1), new Load.Phase(200, 5)));

  private BurstDrafts() {}

  /** Adds a round for each time to recover. Null stands for a round that did not recover. */
  public static Consumer<MadeUpRun> of(String contender, int shed, Double... recoveries) {
    return run -> {
      for (int i = 0; i < recoveries.length; i++) {
        run.add(burst(contender, i + 1, shed, recoveries[i]));
      }
    };
  }

  /** Returns one round, in which {@code shed} of the burst's 2,000 requests fail. */
  public static Draft burst(String contender, int round, int shed, Double recoveryS) {
    var draft = new Draft(contender, round, BURST);
    double peak = 40 + 500 * (recoveryS == null ? 8 : recoveryS);
    List<Consumer<Draft>> requests =
        List.of(d -> d.ok(1000, 4), d -> d.ok(2000 - shed, peak).failed(shed), d -> d.ok(1000, 7));
    var phases = new ArrayList<Course.PhaseResult>();
    for (int i = 0; i < requests.size(); i++) {
      Load.Phase phase = BURST.fields().phases().get(i);
      draft.with(requests.get(i));
      phases.add(
          new Course.PhaseResult(
              phase.rate(),
              phase.seconds(),
              List.of(200, 490, 300).get(i) + round,
              new Draft(contender, round, BURST).with(requests.get(i)).build().part(null)));
    }
    draft.seconds = 11;
    draft.course = new Course(phases, List.of(new Disturbance("the burst", 5, 6, recoveryS)), null);
    draft.throughput = (4000 - shed) / 11.0;
    draft.limit = Draft.limit(500, "CPU", 500.0);
    draft.cpu = new Cpu(70.0, 2.0, 0.0, 28.0, 2050.0);
    draft.memory = 90.0;
    draft.timeline =
        IntStream.rangeClosed(1, 44)
            .mapToObj(
                i -> {
                  double at = i / 4.0;
                  boolean bursting = at > 5 && at <= 6;
                  boolean queued = at > 5 && (recoveryS == null || at <= 6 + recoveryS);
                  double ms = queued ? Math.min(peak, 600 * (at - 5)) : 4 + (i * round % 5) / 9.0;
                  return new Moment(
                      at, queued ? 120 : 50, ms, ms * 1.6, ms * 2, null, bursting ? shed / 4L : 0L);
                })
            .toList();
    return draft;
  }

  /** Returns three rounds of one contender with these bursts and stalls. */
  public static MadeUpRun disturbed(Disturbance... disturbances) {
    var run = new MadeUpRun();
    for (int round = 1; round <= 3; round++) {
      run.add(
          burst("a", round, 0, 1.0)
              .with(
                  draft ->
                      draft.course =
                          new Course(draft.course.phases(), List.of(disturbances), null)));
    }
    return run;
  }
}

package cbench.harness.assess;

import cbench.harness.data.DataTables;
import cbench.harness.io.Timed;
import cbench.harness.load.Exchange;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.LoopShare;
import cbench.harness.load.Recorder;
import cbench.harness.load.RequestSource;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.scenarios.BackendSpec;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;

/** Measures servers that exist only as arithmetic, with the real schedule and recorder. */
public final class SimulatedServer {
  private SimulatedServer() {}

  /** Workers who take requests in order, and refuse those that would wait for too long. */
  public static DoubleUnaryOperator queue(int workers, DoubleSupplier serviceS, double mostWaitS) {
    var freeAt = new PriorityQueue<>(Collections.nCopies(workers, Double.NEGATIVE_INFINITY));
    return due -> {
      if (freeAt.element() - due > mostWaitS) {
        return Double.NaN;
      }
      double end = Math.max(due, freeAt.remove()) + serviceS.getAsDouble();
      freeAt.add(end);
      return end;
    };
  }

  /** {@code server} maps the second at which a request is due to that of its answer, or to NaN. */
  public static Measurement measure(
      LoadSpec.Pace pace,
      double seconds,
      long seed,
      List<BackendSpec> backends,
      double busyPct,
      DoubleUnaryOperator server) {
    boolean fine = !pace.phases().isEmpty() || !backends.isEmpty();
    var spec =
        new LoadSpec(
            LoadSpec.Target.get(URI.create("http://localhost")),
            pace,
            new LoadSpec.Timing(50_000_000, Math.round(seconds * 1e9), Long.MAX_VALUE / 2, fine),
            new LoadSpec.Connections(1, 1, 0, 1),
            seed);
    var recorder = new Recorder(spec);
    RequestSource source = RequestSource.of(spec, LoopShare.WHOLE, recorder, new DataTables());
    record Answer(Exchange exchange, long at, int status) {}
    var answers = new ArrayList<Answer>();
    while (source.dueAt() != Timed.NEVER) {
      Exchange exchange = source.take();
      double end = server.applyAsDouble(exchange.dueAt() / 1e9);
      answers.add(
          Double.isNaN(end)
              ? new Answer(exchange, exchange.dueAt(), 503)
              : new Answer(exchange, Math.round(end * 1e9), 200));
    }
    answers.sort(Comparator.comparingLong(Answer::at));
    answers.forEach(answer -> recorder.answered(answer.exchange, answer.at, answer.status, -1, 0));
    return Assessment.of(
        MeasurementContext.outside("simulated", new Load.Rate(pace.rate())),
        new Observation(spec, recorder.tally(0, busyPct, 1), null, null, null, backends));
  }
}

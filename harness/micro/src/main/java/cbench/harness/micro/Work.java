package cbench.harness.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.api.Request;
import cbench.api.Step;
import cbench.api.Xorshift;
import cbench.harness.load.Recorder;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Times what a request costs besides its scheduling. */
@State(Scope.Thread)
public class Work {
  private final Histogram histogram = Recorder.histogram();
  private final List<Step> steps = Request.parse("seed=1&steps=c563000,w2000,c563000").steps();
  private int state = 12_345;

  @Benchmark
  public int cpuStepOf1000Rounds() {
    state = Xorshift.run(state, 1000);
    return state;
  }

  /** A request goes to a runtime that shares nothing as bytes, and is rebuilt there. */
  @Benchmark
  public Request copyBetweenRuntimes() {
    state = Xorshift.next(state);
    byte[] copy = new Request(state, steps).target().getBytes(UTF_8);
    return Request.parse(new String(copy, UTF_8));
  }

  /** The latencies are spread over 16 ms, so that they fall in many buckets. */
  @Benchmark
  public void recordSample() {
    state = Xorshift.next(state);
    Recorder.record(histogram, state >>> 8);
  }
}

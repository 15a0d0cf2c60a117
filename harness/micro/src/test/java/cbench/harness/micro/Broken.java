package cbench.harness.micro;

import org.openjdk.jmh.annotations.Benchmark;

/** A benchmark that only the tests have. */
public class Broken {
  @Benchmark
  public void throwing() {
    throw new IllegalStateException("broken on purpose");
  }
}

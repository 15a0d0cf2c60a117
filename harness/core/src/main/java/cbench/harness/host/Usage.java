package cbench.harness.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a process tree used while it was watched.
 *
 * @param foreignNanos what others took from its CPUs
 * @param collectorNanos null, like {@code switches}, if threads ended and took their counters along
 * @param threads at the end, like {@code pssBytes}
 * @param samples at the moments asked for
 */
public record Usage(
    long wallNanos,
    long cpuNanos,
    long foreignNanos,
    long compilerNanos,
    @Nullable Long collectorNanos,
    @Nullable Long switches,
    @Nullable Integer threads,
    @Nullable Long pssBytes,
    List<Sample> samples) {

  /** The CPU time used up to a moment of the watch, and the private memory then. */
  public record Sample(long wallNanos, long cpuNanos, long privateBytes) {}
}

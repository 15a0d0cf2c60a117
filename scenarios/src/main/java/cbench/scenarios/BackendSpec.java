package cbench.scenarios;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A simulated service, such as a database, that requests wait on.
 *
 * @param connections how many calls it serves at once, or null for no limit
 * @param errors the share of calls that fail, from 0 to 1
 * @param pool how many connections to it a server has, or null for as many as it needs
 * @param poolTimeoutNanos how long a request waits for one of those, or null for no limit
 * @param timeoutNanos when the server gives up a call, or null if it never does
 */
@RecordBuilder
public record BackendSpec(
    String name,
    @Nullable Integer connections,
    double errors,
    @Nullable Stall stall,
    @Nullable Integer pool,
    @Nullable Long poolTimeoutNanos,
    @Nullable Long timeoutNanos)
    implements BackendSpecBuilder.With {
  /** This names the default backend, which the {@code backend} key describes. */
  public static final String DEFAULT = "backend";

  /** A time without answers, counted from the start of each measured window. */
  public record Stall(long atNanos, long forNanos) {}

  /** Creates one that a server calls without a pool or a timeout. */
  public BackendSpec(
      String name, @Nullable Integer connections, double errors, @Nullable Stall stall) {
    this(name, connections, errors, stall, null, null, null);
  }

  public static BackendSpec healthy(@Nullable Integer connections) {
    return new BackendSpec(DEFAULT, connections, 0, null);
  }
}

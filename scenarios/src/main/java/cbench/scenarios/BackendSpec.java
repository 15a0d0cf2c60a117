package cbench.scenarios;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A simulated service, such as a database, that requests wait on.
 *
 * @param connections how many calls it serves at once, or null for no limit
 * @param errors the share of calls that fail, from 0 to 1
 */
@RecordBuilder
public record BackendSpec(
    String name, @Nullable Integer connections, double errors, @Nullable Stall stall)
    implements BackendSpecBuilder.With {
  /** This names the default backend, which the {@code backend} key describes. */
  public static final String DEFAULT = "backend";

  /** A time without answers, counted from the start of each measured window. */
  public record Stall(long atNanos, long forNanos) {}

  public static BackendSpec healthy(@Nullable Integer connections) {
    return new BackendSpec(DEFAULT, connections, 0, null);
  }
}

package cbench.scenarios;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Something that requests wait on.
 *
 * @param connections calls served at once; null for unlimited
 * @param errors the share of calls that fail, from 0 to 1
 */
@RecordBuilder
public record BackendSpec(
    String name, @Nullable Integer connections, double errors, @Nullable Stall stall)
    implements BackendSpecBuilder.With {
  /** The name of the one that the {@code backend} key describes. */
  public static final String DEFAULT = "backend";

  /** A time without answers, counted from the start of each measured window. */
  public record Stall(long atNanos, long forNanos) {}

  public static BackendSpec healthy(@Nullable Integer connections) {
    return new BackendSpec(DEFAULT, connections, 0, null);
  }
}

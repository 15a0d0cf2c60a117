package cbench.results;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The highest throughput that theory allows for the requests that were drawn.
 *
 * @param rps the lowest of all limits; the offered rate is not one of them
 * @param bottleneck the name of what sets it, for readers: "CPU", "threads", "backend connections"
 * @param cpuRps the limit that the cores alone set; null if requests use no CPU
 * @param shared the lowest limit of the kind {@link Kind#SHARED}, if there is one
 * @param option the model's option that sizes the bottleneck, or the scenario's key if that is a
 *     connection pool
 */
@RecordBuilder
public record Limit(
    double rps,
    String bottleneck,
    @Nullable Double cpuRps,
    @Nullable Limit shared,
    Kind kind,
    @Nullable String option)
    implements LimitBuilder.With {
  /** From this share of a limit, it counts as the bottleneck. */
  public static final double REACHED = 0.85;

  /** What sort of thing a bottleneck is. */
  public enum Kind {
    @JsonProperty("cpu")
    CPU,
    /** The users or their connections, which are too few to load the server. */
    @JsonProperty("load")
    LOAD,
    /** A backend or the lock, which all cores share and no model can enlarge. */
    @JsonProperty("shared")
    SHARED,
    /** Something that the model has only so many of, such as threads. */
    @JsonProperty("model")
    MODEL
  }
}

package cbench.results;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The load at which a server is measured. Scenarios, plans, the generator and reports all use this
 * type.
 *
 * <p>A scenario does not know how many cores the server will get, so it gives each load as it would
 * be on one core. A plan then calls {@link #onCores}, and everything after it sees plain rates and
 * numbers of users.
 */
public sealed interface Load {

  /**
   * An open loop: requests arrive at this rate whatever the server does. A rate of 0 measures the
   * server at rest.
   *
   * @param percent the rate as a share of the CPU limit, if the scenario gave it so
   */
  record Rate(double rps, @Nullable Double percent) implements Load {
    public Rate(double rps) {
      this(rps, null);
    }
  }

  /** A closed loop: each user waits for its answer before it asks again. */
  record Users(int count, boolean perCore) implements Load {
    public Users(int count) {
      this(count, false);
    }
  }

  /** An open loop whose rate changes at set times. */
  record Phases(List<Phase> phases) implements Load {
    public long nanos() {
      return phases.stream().mapToLong(Phase::nanos).sum();
    }
  }

  /** The search for the highest rate that meets the run's latency target. */
  record CapacitySearch() implements Load {}

  /** A stretch of time at one rate. */
  record Phase(double rate, double seconds, @JsonIgnore boolean perCore) {
    @JsonCreator
    public Phase(@JsonProperty("rate") double rate, @JsonProperty("seconds") double seconds) {
      this(rate, seconds, false);
    }

    public long nanos() {
      return Math.round(seconds * 1e9);
    }
  }

  /** Returns what a scenario's load comes to on a server with this many cores. */
  default Load onCores(int cores) {
    DoubleUnaryOperator scaled = rps -> Math.rint(rps * cores * 1e6) / 1e6;
    return switch (this) {
      case Rate rate ->
          rate.percent == null ? rate : new Rate(scaled.applyAsDouble(rate.rps), rate.percent);
      case Users users -> users.perCore ? new Users(users.count * cores) : users;
      case Phases(List<Phase> phases) ->
          new Phases(
              phases.stream()
                  .map(p -> p.perCore ? new Phase(scaled.applyAsDouble(p.rate), p.seconds) : p)
                  .toList());
      case CapacitySearch search -> search;
    };
  }

  default boolean isRest() {
    return this instanceof Rate rate && rate.rps == 0;
  }

  /** A load as JSON and CSV hold it: only the fields of its own kind are set. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Fields(
      @Nullable Double rate,
      @Nullable Double percent,
      @Nullable Integer users,
      @Nullable List<Phase> phases,
      @Nullable Boolean capacity) {}

  @JsonValue
  default Fields fields() {
    return switch (this) {
      case Rate rate -> new Fields(rate.rps, rate.percent, null, null, null);
      case Users users -> new Fields(null, null, users.count, null, null);
      case Phases phases -> new Fields(null, null, null, phases.phases, null);
      case CapacitySearch _ -> new Fields(null, null, null, null, true);
    };
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Load of(Fields fields) {
    if (Boolean.TRUE.equals(fields.capacity)) {
      return new CapacitySearch();
    }
    if (fields.phases != null && !fields.phases.isEmpty()) {
      return new Phases(fields.phases);
    }
    return fields.users != null
        ? new Users(fields.users)
        : new Rate(requireNonNull(fields.rate, "the load is empty"), fields.percent);
  }
}

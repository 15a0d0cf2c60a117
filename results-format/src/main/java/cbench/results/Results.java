package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a run stores. Every output is a pure function of this.
 *
 * @param complete false while trials remain, as after an interrupted run
 * @param scenario the scenario as plain data; from format 2 on, with null for each private value
 * @param measurements in the order taken, discarded ones included
 * @param sizings one for each contender that could be simulated; null unless a rate is wanted
 */
@RecordBuilder
public record Results(
    int format,
    boolean complete,
    Map<String, Object> scenario,
    Design design,
    Environment environment,
    List<Measurement> measurements,
    List<Failure> failures,
    @Nullable List<Sizing> sizings)
    implements ResultsBuilder.With {
  public static final int FORMAT = 2;
}

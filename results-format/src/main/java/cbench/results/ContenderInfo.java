package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What results say about a contender.
 *
 * @param family its name without the swept values
 * @param swept the options that differ within its family
 * @param model a model's name, or else {@link #COMMAND} or {@link #URL}
 * @param summary its model's mechanism in one sentence
 * @param limits settings that could silently cap it, which cbench makes equal for all
 * @param flameGraph a path relative to the results folder, if the run was profiled
 */
@RecordBuilder
public record ContenderInfo(
    String name,
    String family,
    Map<String, String> swept,
    String model,
    String summary,
    List<String> jvmFlags,
    Map<String, String> limits,
    @Nullable String flameGraph)
    implements ContenderInfoBuilder.With {
  public static final String COMMAND = "command";
  public static final String URL = "url";

  /** Whether only its address is known, and nothing about its processes. */
  public boolean remote() {
    return model.equals(URL);
  }

  /** Whether it is the user's own server, whose pools and dependencies are not known. */
  public boolean outside() {
    return remote() || model.equals(COMMAND);
  }
}

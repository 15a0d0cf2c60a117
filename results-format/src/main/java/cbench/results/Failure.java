package cbench.results;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A trial that could not be finished: a crash, a hang or a wrong answer.
 *
 * @param log what is known to be harmless of the server's last lines; in format 1, those lines
 * @param wrongAnswer whether it answered wrongly or skipped work
 */
@RecordBuilder
public record Failure(
    String contender,
    Map<String, String> variables,
    int round,
    String message,
    @Nullable Integer exitCode,
    List<String> log,
    @Nullable Boolean wrongAnswer)
    implements FailureBuilder.With {}

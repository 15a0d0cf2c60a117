package cbench.scenarios;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the steps of a variant refer to by {@link StepSpec#index}.
 *
 * @param backends every backend, with the default one first
 * @param postgres a {@code postgresql://} URL, or null for a private server
 * @param setup statements that prepare a private server's tables
 * @param statements the text of the {@code sql} steps
 * @param calls the classes that steps call
 */
@RecordBuilder
public record Dependencies(
    List<BackendSpec> backends,
    @Nullable String postgres,
    List<String> setup,
    List<String> statements,
    List<String> calls)
    implements DependenciesBuilder.With {}

package cbench.scenarios;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the requests of a variant rely on. Steps refer to it by {@link StepSpec#index}.
 *
 * @param backends every backend, with the default one first
 * @param postgres a {@code postgresql://} URL, or null for a private server
 * @param setup statements that prepare a private server's tables
 * @param statements the text of the {@code sql} steps
 * @param calls the classes that steps call
 * @param data the files from which requests draw rows
 * @param prepare the requests that each server gets once, before any other
 */
@RecordBuilder
public record Dependencies(
    List<BackendSpec> backends,
    @Nullable String postgres,
    List<String> setup,
    List<String> statements,
    List<String> calls,
    List<DataFile> data,
    List<FlowPart> prepare)
    implements DependenciesBuilder.With {}

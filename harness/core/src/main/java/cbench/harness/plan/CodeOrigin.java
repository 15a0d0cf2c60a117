package cbench.harness.plan;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a contender's code comes from.
 *
 * @param folder the folder in which a {@code command} runs
 * @param checkout another revision of cbench whose models to use; null to use this one's
 * @param plugins jars for the classpath of every JVM model
 */
public record CodeOrigin(Path folder, @Nullable Path checkout, List<Path> plugins) {}

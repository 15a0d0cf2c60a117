package cbench.api;

import java.util.List;
import java.util.Map;

/**
 * A command that runs in an empty folder, and listens on the {@code HOST} and {@code PORT} in its
 * environment. To end it, cbench sends SIGTERM to its first process, and then SIGKILL to the rest.
 *
 * @param command the words to run, in which <code>${port}</code> and each <code>${VARIABLE}</code>
 *     of the environment are replaced by their values
 * @param files the name and text of each file to write to the folder first
 */
public record Script(List<String> command, Map<String, String> files, List<Need> needs) {}

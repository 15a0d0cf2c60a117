/**
 * Reads YAML into a tree that remembers where each value was written, so that every error has a
 * line.
 */
@NullMarked
package cbench.scenarios.yaml;

import org.jspecify.annotations.NullMarked;

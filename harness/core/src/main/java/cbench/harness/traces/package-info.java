/**
 * Reads traces, HAR files and access logs as streams. It keeps the times and the names that an
 * import needs, and no header, query, body or statement.
 */
@NullMarked
package cbench.harness.traces;

import org.jspecify.annotations.NullMarked;

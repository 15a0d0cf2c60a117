/**
 * The records that a run stores, as they stand in {@code results.json} under snake_case names. A
 * figure that was not measured is null, never 0.
 */
@NullMarked
package cbench.results;

import org.jspecify.annotations.NullMarked;

/**
 * The stored results, as they stand in {@code results.json} under snake_case names. What was not
 * measured is null, never 0.
 */
@NullMarked
package cbench.reports.data;

import org.jspecify.annotations.NullMarked;

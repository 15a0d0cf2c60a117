/**
 * Reads the CSV files from which requests draw their values, and holds their rows for a generator.
 */
@NullMarked
package cbench.harness.data;

import org.jspecify.annotations.NullMarked;

/**
 * What every load generator shares: which requests are due when, and the counting of what came
 * back. Times are nanoseconds from the start of the measured window.
 */
@NullMarked
package cbench.harness.load;

import org.jspecify.annotations.NullMarked;

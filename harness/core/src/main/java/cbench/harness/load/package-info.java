/** The load generator. Times are nanoseconds from the start of the measured window. */
@NullMarked
package cbench.harness.load;

import org.jspecify.annotations.NullMarked;

/** Event loops with nanosecond timers, on which the generator and the backend run. */
@NullMarked
package cbench.harness.io;

import org.jspecify.annotations.NullMarked;

/** Decides from a gate's pairs whether the candidate is slower than the baseline. */
@NullMarked
package cbench.reports.gate;

import org.jspecify.annotations.NullMarked;

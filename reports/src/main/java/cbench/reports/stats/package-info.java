/** Intervals over rounds, and the one rule that turns an interval into a decision. */
@NullMarked
package cbench.reports.stats;

import org.jspecify.annotations.NullMarked;

/** Chooses a run's charts, and fills each with its data. */
@NullMarked
package cbench.reports.figures;

import org.jspecify.annotations.NullMarked;

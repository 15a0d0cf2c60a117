/**
 * Groups a run's measurements into cells, decides which are sound, ranks the contenders and judges
 * the claims.
 */
@NullMarked
package cbench.reports.analysis;

import org.jspecify.annotations.NullMarked;

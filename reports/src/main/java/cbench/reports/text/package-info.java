/** Puts the analysis into sentences and tables. */
@NullMarked
package cbench.reports.text;

import org.jspecify.annotations.NullMarked;

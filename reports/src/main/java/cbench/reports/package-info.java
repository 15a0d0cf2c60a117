/** Stores results, and turns them into verdicts, summaries and reports. */
@NullMarked
package cbench.reports;

import org.jspecify.annotations.NullMarked;
